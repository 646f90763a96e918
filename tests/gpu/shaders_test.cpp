#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/embedded.h"
#include "core/error.h"
#include "gpu/buffer.h"
#include "gpu/shader_source.h"
#include "support/gpu_test.h"

namespace pelage {
namespace {

TEST(Shaders, R2_EveryVariantPassesGlslang) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "pelage_glsl";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  int checked = 0;
  for (const EmbeddedFile& file : embeddedFiles()) {
    const std::string_view name = file.name;
    if (!name.ends_with(".comp") && !name.ends_with(".vert") && !name.ends_with(".frag")) continue;
    for (const bool extensions : {false, true}) {
      const ShaderSource source = expandShader(name.substr(name.find('/') + 1),
                                               {.atomics64 = extensions, .subgroups = extensions});
      std::string flat = fmt::format("{}_{}", extensions ? "extended" : "core", name);
      std::ranges::replace(flat, '/', '_');
      std::ofstream(folder / flat) << source.text;
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
  EXPECT_EQ(
      std::system(fmt::format("cd '{}' && glslangValidator --quiet *", folder.string()).c_str()),
      0);
}

using Buffers = GpuTest;

TEST_F(Buffers, HoldWhatIsWrittenAndFreeItAfterwards) {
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
