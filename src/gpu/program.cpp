#include "gpu/program.h"

#include <array>
#include <chrono>

#include "core/error.h"
#include "gpu/gpu.h"
#include "gpu/shader_source.h"
#include "gpu/sync.h"

namespace pelage {
namespace {

using ProgramLog = std::array<char, 4096>;

// Nothing here waits for the compiler.
Handle startProgram(const ProgramName& name) {
  Handle program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  for (const std::string_view file : {name.first, name.second}) {
    if (file.empty()) continue;
    const GLenum stage = file.ends_with(".comp")   ? GL_COMPUTE_SHADER
                         : file.ends_with(".vert") ? GL_VERTEX_SHADER
                                                   : GL_FRAGMENT_SHADER;
    const std::string source = expandShader(file, device()).text;
    // GL keeps a deleted shader for as long as it is attached.
    const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
    const char* text = source.c_str();
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    glAttachShader(program.id(), shader.id());
  }
  glLinkProgram(program.id());
  return program;
}

void checkShader(GLuint shader, const ProgramName& name) {
  GLint compiled = 0, stage = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
  if (compiled != GL_FALSE) return;
  ProgramLog log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  const std::string_view file = stage == GL_FRAGMENT_SHADER ? name.second : name.first;
  const ShaderSource source = expandShader(file, device());
  std::string files;
  for (std::size_t i = 0; i < source.files.size(); ++i) {
    files += fmt::format("\n  file {} is {}", i, source.files[i]);
  }
  fail("shader {} does not compile:\n{}{}", file, log.data(), files);
}

Handle finishProgram(Handle program, const ProgramName& name) {
  GLint linked = 0;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked != GL_FALSE) return program;
  throwIfGpuLost();
  std::array<GLuint, 2> shaders{};
  GLsizei count = 0;
  glGetAttachedShaders(program.id(), shaders.size(), &count, shaders.data());
  for (const GLuint shader : std::span(shaders).first(count)) checkShader(shader, name);
  ProgramLog log{};
  glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
  fail("shader {} does not link:\n{}", name.first, log.data());
}

Handle linkProgram(const ProgramName& name) {
  auto started = Gpu::current().compiling.extract(name);
  return finishProgram(started ? std::move(started.mapped()) : startProgram(name), name);
}

}  // namespace

float compileAhead(std::span<const ProgramName> names) {
  constexpr GLenum kCompletionStatus = 0x91B1;  // GL_KHR_parallel_shader_compile
  constexpr std::chrono::milliseconds kSlice(40);
  if (!device().compilesAhead) return 1;
  Gpu& gpu = Gpu::current();
  const auto end = std::chrono::steady_clock::now() + kSlice;
  const auto isReady = [&](const ProgramName& name) {
    if (gpu.programs.contains(name)) return true;
    if (!gpu.compiling.contains(name)) {
      if (std::chrono::steady_clock::now() > end) return false;
      gpu.compiling.emplace(name, startProgram(name));
    }
    GLint done = GL_TRUE;
    glGetProgramiv(gpu.compiling.at(name).id(), kCompletionStatus, &done);
    return done != GL_FALSE;
  };
  return static_cast<float>(std::ranges::count_if(names, isReady)) /
         static_cast<float>(names.size());
}

void useProgram(std::string_view first, std::string_view fragment) {
  const ProgramName name{first, fragment};
  Programs& programs = Gpu::current().programs;
  auto found = programs.find(name);
  if (found == programs.end()) found = programs.emplace(name, linkProgram(name)).first;
  glUseProgram(found->second.id());
}

void reloadPrograms() {
  Programs& programs = Gpu::current().programs;
  Gpu::current().compiling.clear();
  Programs fresh;
  for (const auto& [name, program] : programs) fresh.emplace(name, linkProgram(name));
  programs = std::move(fresh);
}

}  // namespace pelage
