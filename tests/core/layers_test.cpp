#include <gtest/gtest.h>

#include "core/platform.h"
#include "support/test_files.h"

// The check runs where the build does, which for Windows' tests may be another system.
#ifndef _WIN32

namespace pelage {
namespace {

// What the build's check says of one file, in a project of four layers.
std::string verdictOn(const std::string& file, const std::string& text) {
  const TempFolder root;
  for (const char* layer : {"core", "gpu", "fur", "ui"})
    root.write(fmt::format("src/{}/a.h", layer), "");
  root.write(file, text);
  const std::size_t start = file.find('/') + 1;
  const std::string layer = file.substr(start, file.find('/', start) - start);
  const Child::Result result = Child({PELAGE_CMAKE, "-DROOT=" + root.path(), "-DLAYER=" + layer,
                                      "-DUSES=core,gpu", "-P", PELAGE_CHECK_LAYER})
                                   .finish();
  return result.status == 0 ? "passes" : result.errors;
}

TEST(LayerCheck, RefusesAHeaderOfALaterLayer) {
  EXPECT_EQ(verdictOn("src/fur/b.h", "#include \"core/a.h\"\n#include <glm/glm.hpp>\n"), "passes");
  EXPECT_TRUE(mentions(verdictOn("src/fur/b.h", "#include \"ui/a.h\"\n"), {"fur/b.h", "ui/a.h"}));
  EXPECT_TRUE(mentions(verdictOn("src/fur/b.cpp", "# include <ui/a.h>\n"), {"ui/a.h"}));
  EXPECT_TRUE(mentions(verdictOn("src/fur/b.cpp", "#include \"../ui/a.h\"\n"), {"ui/a.h"}));
  EXPECT_TRUE(mentions(verdictOn("shaders/fur/b.comp", "#include \"ui/a.h\"\n"), {"ui/a.h"}));
}

TEST(LayerCheck, RefusesAGlCallOutsideGpu) {
  const std::string call = "void f() { glFinish(); }\n";
  EXPECT_EQ(verdictOn("src/gpu/b.cpp", call), "passes");
  EXPECT_TRUE(mentions(verdictOn("src/fur/b.cpp", call), {"glFinish"}));
  EXPECT_EQ(verdictOn("src/fur/b.cpp", "// glFinish()\nauto a = \"glTF\"; glfwInit();\n"),
            "passes");
}

}  // namespace
}  // namespace pelage

#endif
