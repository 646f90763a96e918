#include "core/embedded.h"
#include "gpu/buffer.h"
#include "gpu/program.h"
#include "gpu/readback.h"
#include "gpu/sync.h"
#include "support/environment.h"
#include "support/gpu_reset.h"
#include "support/gpu_test.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// Each of these opens contexts of its own.
class Contexts : public testing::Test {
 protected:
  void SetUp() override { SharedContext::context.reset(); }
};

TEST_F(Contexts, EachStartsWithNothingOfTheLast) {
  std::vector<std::int64_t> objects;
  for (int i = 0; i < 2; ++i) {
    const Context context(true);
    objects.push_back(gpuUsage().objects);
    Buffer<std::uint32_t> buffer(1);
    buffer.write(std::array{7U});
    setUniforms(0, glm::vec4(1));
    useProgram("gpu/try_atomics64.comp");
    EXPECT_EQ(buffer.read().front(), 7U);
    EXPECT_TRUE(takeGlErrors().empty());
  }
  EXPECT_EQ(objects[0], objects[1]);
}

TEST_F(Contexts, AfterAResetNothingIsReadBackAndANewContextWorks) {
  {
    const Context context;
    const Texture picture(GL_RGBA8, glm::ivec2(4));
    Readback readback(64);
    readback.start(picture, GL_UNSIGNED_BYTE);
    EXPECT_FALSE(gpuLost());
    reportGpuReset();
    EXPECT_THROW(readback.wait(), GpuLost);
    EXPECT_THROW(Buffer<int>(1).read(), GpuLost);
    EXPECT_THROW(picture.read(), GpuLost);
    EXPECT_TRUE(mentions(errorFrom(waitForGpu), {"reset", "fur.count"}));
  }
  const Context context;
  EXPECT_NO_THROW(waitForGpu());
}

TEST_F(Contexts, AFenceThatNeverPassesEndsTheWaitOnceTheResetIsReported) {
  const Context context;
  glad_glClientWaitSync = [](GLsync, GLbitfield, GLuint64) -> GLenum {
    static int waits = 0;
    if (++waits % 3 == 0) reportGpuReset();
    return GL_TIMEOUT_EXPIRED;
  };
  EXPECT_THROW(waitForGpu(), GpuLost);
}

TEST_F(Contexts, ALongRunOfDispatchesGoesInShortSubmissions) {
  const Context context;
  static int sinceFlush = 0;
  glad_glFlush = [] { sinceFlush = 0; };
  useProgram("gpu/try_atomics64.comp");
  int longest = 0;
  for (int i = 0; i < 200; ++i) {
    longest = std::max(longest, ++sinceFlush);
    dispatchGroups({0, 0, 0});
  }
  EXPECT_LE(longest, 16);
  EXPECT_GT(longest, 1);
}

TEST_F(Contexts, AnExtensionThatDoesNotCompileOrAddUpIsLeftOut) {
  if (const Context context; !device().atomics64) GTEST_SKIP() << "no 64-bit atomics are in use";
  const std::string sums(findEmbedded("shaders/gpu/atomics64.glsl")->bytes);
  for (const auto& [damage, symptom] : {std::pair("#define int64_t float\n", "does not compile"),
                                        std::pair("#define ivec2(w) ivec2(w.x, 0)\n", "wrong")}) {
    const TempFolder folder;
    for (const EmbeddedFile& file : embeddedFiles()) {
      if (file.name.starts_with("shaders/gpu/")) folder.write(file.name, file.bytes);
    }
    folder.write("shaders/gpu/atomics64.glsl", damage + sums);
    const ScopedVariable shaders("PELAGE_SHADERS", folder.path("shaders").c_str());
    const Context context;
    EXPECT_FALSE(device().atomics64);
    EXPECT_TRUE(mentions(device().atomics64Fault, {symptom}));
  }
}

TEST_F(Contexts, AnExtensionThatIsOfferedPassesItsTrial) {
  const ScopedVariable optional("PELAGE_CORE_GL", nullptr);
  const Context context;
  EXPECT_EQ(device().atomics64, queryDevice().atomics64) << device().atomics64Fault;
}

TEST_F(Contexts, TheMemoryCanBeGiven) {
  {
    const ScopedVariable memory("PELAGE_GPU_MEMORY", "2048");
    const Context context;
    EXPECT_EQ(device().memory, std::size_t{1} << 31U);
  }
  const ScopedVariable memory("PELAGE_GPU_MEMORY", "2GB");
  EXPECT_TRUE(mentions(errorFrom([] { Context(); }), {"PELAGE_GPU_MEMORY", "MiB"}));
}

TEST(Limits, EachOneThatFallsShortIsNamed) {
  Device enough{.renderer = "Tiny GPU", .storage = kStorageNeeded};
  EXPECT_NO_THROW(checkLimits(enough));
  for (const auto& [limit, word] :
       {std::pair(&StorageLimits::bindings, "bindings"),
        std::pair(&StorageLimits::compute, "compute"), std::pair(&StorageLimits::vertex, "vertex"),
        std::pair(&StorageLimits::fragment, "fragment")}) {
    Device lacking = enough;
    --(lacking.storage.*limit);
    EXPECT_TRUE(mentions(errorFrom([&] { checkLimits(lacking); }), {"Tiny GPU", word}));
  }
}

}  // namespace
}  // namespace pelage
