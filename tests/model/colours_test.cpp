#include "model/colours.h"

#include "support/test_files.h"

namespace pelage {
namespace {

bool coloured(const std::string& first, const std::string& second) {
  const TempFolder folder;
  folder.write("a.mtl", "newmtl a\nKd " + first + "\nnewmtl b\nKd " + second + "\n");
  return hasColours(loadModel(folder.write(
      "a.obj",
      "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 4\n")));
}

TEST(Colours, OneLightGreyIsNoneAndAnythingElseIsSome) {
  EXPECT_FALSE(hasColours(loadModel("builtin:icosphere")));
  EXPECT_FALSE(coloured("0.64 0.64 0.64", "0.64 0.64 0.64"));
  EXPECT_TRUE(coloured("0.6 0.3 0.1", "0.6 0.3 0.1"));
  EXPECT_TRUE(coloured("0.02 0.02 0.02", "0.02 0.02 0.02"));
  EXPECT_TRUE(coloured("0.9 0.9 0.9", "0.3 0.3 0.3"));

  Model painted = loadModel("builtin:icosphere");
  painted.vertices.back().colour = {1, 0, 0, 1};
  EXPECT_TRUE(hasColours(painted));
}

}  // namespace
}  // namespace pelage
