#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "core/image.h"
#include "gpu/context.h"
#include "gpu/device.h"
#include "support/test_files.h"

namespace pelage {

// Eight triangles with no UVs, in two named halves.
inline constexpr std::string_view kGemObj = R"(v 1 0 0
v -1 0 0
v 0 1 0
v 0 -1 0
v 0 0 1
v 0 0 -1
o top
f 1 3 5
f 5 3 2
f 2 3 6
f 6 3 1
o bottom
f 5 4 1
f 2 4 5
f 6 4 2
f 1 4 6
)";

// Settings under which a software renderer draws it quickly.
inline const std::vector<std::string> kQuickCoat = {
    "fur.count=1500",   "fur.length=0.2",    "fur.width=0.01",   "fur.collide=false",
    "fur.shadow=false", "sun.shadows=false", "ground.kind=none", "render.msaa=1",
    "render.bloom=0",   "sky.backdrop=plain"};

inline int pixelsDiffering(const Image& a, const Image& b) {
  if (a.size != b.size) return a.size.x * a.size.y;
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) count += a.pixels[i] != b.pixels[i] ? 1 : 0;
  return count;
}

// A test with a model in a folder, and preferences, of its own. It fails on a GL error.
class StudioTest : public testing::Test {
 protected:
  StudioTest() { setenv("XDG_CONFIG_HOME", config.path().c_str(), 1); }
  void TearDown() override {
    for (const std::string& error : takeGlErrors()) ADD_FAILURE() << error;
  }

  TempFolder config;
  TempFolder folder;
  std::string gem = folder.write("work/gem.obj", kGemObj);
};

// The same with a GL context, which lasts only for the suite: a window needs to make its own.
class HeadlessStudioTest : public StudioTest {
 protected:
  static void SetUpTestSuite() { context = std::make_unique<Context>(true); }
  static void TearDownTestSuite() { context.reset(); }

  static inline std::unique_ptr<Context> context;
};

}  // namespace pelage
