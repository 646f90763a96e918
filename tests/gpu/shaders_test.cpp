#include <cstdlib>
#include <fstream>

#include "core/embedded.h"
#include "core/error.h"
#include "gpu/buffer.h"
#include "gpu/shader_source.h"
#include "support/gpu_test.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// Every file of shaders/ that is a whole stage, with that stage.
std::vector<std::pair<std::string, GLenum>> shaderStages() {
  std::vector<std::pair<std::string, GLenum>> stages;
  for (const EmbeddedFile& file : embeddedFiles()) {
    const std::string name(file.name.substr(file.name.find('/') + 1));
    if (name.ends_with(".comp")) stages.emplace_back(name, GL_COMPUTE_SHADER);
    if (name.ends_with(".vert")) stages.emplace_back(name, GL_VERTEX_SHADER);
    if (name.ends_with(".frag")) stages.emplace_back(name, GL_FRAGMENT_SHADER);
  }
  return stages;
}

TEST(Glslang, AcceptsEveryVariant) {
#ifdef _WIN32
  GTEST_SKIP() << "the shaders are the same as on Linux, where glslang is";
#endif
  const TempFolder folder;
  ASSERT_FALSE(shaderStages().empty());
  for (const auto& [name, stage] : shaderStages()) {
    for (const bool extensions : {false, true}) {
      std::string flat = (extensions ? "extended_" : "core_") + name;
      std::replace(flat.begin(), flat.end(), '/', '_');
      std::ofstream(folder.path(flat)) << expandShader(name, {.atomics64 = extensions}).text;
    }
  }
  const std::string command = fmt::format("cd '{}' && glslangValidator *", folder.path(""));
  EXPECT_EQ(std::system(command.c_str()), 0);
}

using Driver = GpuTest;

TEST_F(Driver, LinksEveryShaderWithinTheStorageThatIsCheckedFor) {
  for (const auto& [name, stage] : shaderStages()) {
    const std::string source = expandShader(name, device()).text;
    EXPECT_TRUE(std::ranges::all_of(source, [](unsigned char c) { return c < 128; })) << name;
    const char* text = source.c_str();
    const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    const Handle program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
    // A fragment shader links alone only if it is separable; a vertex shader then needs more.
    if (stage == GL_FRAGMENT_SHADER)
      glProgramParameteri(program.id(), GL_PROGRAM_SEPARABLE, GL_TRUE);
    glAttachShader(program.id(), shader.id());
    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    std::array<char, 600> log{};
    glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
    ASSERT_EQ(linked, GL_TRUE) << name << ": " << log.data();

    GLint blocks = 0;
    glGetProgramInterfaceiv(program.id(), GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    EXPECT_LE(blocks, stage == GL_COMPUTE_SHADER  ? kStorageNeeded.compute
                      : stage == GL_VERTEX_SHADER ? kStorageNeeded.vertex
                                                  : kStorageNeeded.fragment)
        << name;
    for (GLint block = 0; block < blocks; ++block) {
      const GLenum property = GL_BUFFER_BINDING;
      GLint binding = 0;
      glGetProgramResourceiv(program.id(), GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr,
                             &binding);
      EXPECT_LT(binding, kStorageNeeded.bindings) << name;
    }
  }
}

using Buffers = GpuTest;

TEST_F(Buffers, HoldWhatIsWrittenAndFreeItAfterwards) {
  Buffer<std::uint32_t>(1).write(std::array{0U});  // the first write makes the ring for all
  const GpuUsage before = gpuUsage();
  {
    Buffer<std::uint32_t> buffer(5);
    buffer.fill(7);
    buffer.write(std::array{1U, 2U}, 2);
    const Buffer<std::uint32_t> moved = std::move(buffer);
    EXPECT_EQ(moved.read(), (std::vector{7U, 7U, 1U, 2U, 7U}));
    EXPECT_EQ(gpuUsage().bytes, before.bytes + 20);
  }
  EXPECT_EQ(gpuUsage().bytes, before.bytes);
  EXPECT_EQ(gpuUsage().objects, before.objects);
}

TEST_F(Buffers, OneTooLargeIsRefused) {
  EXPECT_THROW(Buffer<std::uint32_t>(device().maxStorageBlock), Error);
}

}  // namespace
}  // namespace pelage
