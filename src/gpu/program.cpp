#include "gpu/program.h"

#include <array>

#include "core/error.h"
#include "gpu/gpu.h"
#include "gpu/shader_source.h"
#include "gpu/sync.h"

namespace pelage {
namespace {

using ProgramName = Programs::key_type;
using ProgramLog = std::array<char, 4096>;

Handle compileShader(std::string_view name) {
  const GLenum stage = name.ends_with(".comp")   ? GL_COMPUTE_SHADER
                       : name.ends_with(".vert") ? GL_VERTEX_SHADER
                                                 : GL_FRAGMENT_SHADER;
  const ShaderSource source = expandShader(name, device());
  Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.text.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = 0;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    throwIfGpuLost();
    ProgramLog log{};
    glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
    std::string files;
    for (std::size_t i = 0; i < source.files.size(); ++i) {
      files += fmt::format("\n  file {} is {}", i, source.files[i]);
    }
    fail("shader {} does not compile:\n{}{}", name, log.data(), files);
  }
  return shader;
}

Handle linkProgram(const ProgramName& name) {
  Handle program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  for (const std::string_view file : {name.first, name.second}) {
    // GL keeps a deleted shader for as long as it is attached.
    if (!file.empty()) glAttachShader(program.id(), compileShader(file).id());
  }
  glLinkProgram(program.id());
  GLint linked = 0;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throwIfGpuLost();
    ProgramLog log{};
    glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
    fail("shader {} does not link:\n{}", name.first, log.data());
  }
  return program;
}

}  // namespace

void useProgram(std::string_view first, std::string_view fragment) {
  const ProgramName name{first, fragment};
  Programs& programs = Gpu::current().programs;
  auto found = programs.find(name);
  if (found == programs.end()) found = programs.emplace(name, linkProgram(name)).first;
  glUseProgram(found->second.id());
}

void reloadPrograms() {
  Programs& programs = Gpu::current().programs;
  Programs fresh;
  for (const auto& [name, program] : programs) fresh.emplace(name, linkProgram(name));
  programs = std::move(fresh);
}

}  // namespace pelage
