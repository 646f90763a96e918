// The wind's scenes, views and lessons, by what they draw.
#include "settings/lessons.h"
#include "support/test_files.h"
#include "support/tga.h"
#include "sway_scenes.h"

namespace pelage {
namespace {

using WindPictures = GpuTest;

constexpr glm::ivec2 kSmall(160, 90);

// Without the meadow round it, which has its own tests.
Scene bare(const std::string& name, const Keys& keys = {}) {
  return sceneWith(openScene(name), Keys{"grass.count=0", "ground.kind=floor",
                                         "sky.backdrop=studio", "render.shadow_size=512"} +
                                        keys);
}

Scene taught(Scene scene, const LessonView& view) {
  for (const auto& [key, value] : view.values) setValue(scene, key, value);
  return scene;
}

Image pictureAt(const Scene& scene, double time) {
  Stage stage(scene);
  stage.seek(time);
  return stage.draw(kSmall).read();
}

// The share of pixels that plainly differ.
double changed(const Image& a, const Image& b) {
  double count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += glm::distance(glm::vec4(a.pixels[i]), glm::vec4(b.pixels[i])) > 12 ? 1 : 0;
  }
  return count / static_cast<double>(a.pixels.size());
}

TEST_F(WindPictures, EachSceneMovesPlainly) {
  for (const char* name : {"flag", "tufts", "water", "tree"}) {
    Stage stage(bare(name));
    const Image start = stage.draw(kSmall).read();
    stage.advance(0.5);
    EXPECT_GT(changed(start, stage.draw(kSmall).read()), 0.03) << name;
  }
}

TEST_F(WindPictures, CullingChangesNoPixelAtFullAmplitude) {
  // The camera sweeps past the flag's rest position, edge on, so that only the sway shows at times.
  Stage stage(lone("builtin:flag", plainFlag() + Keys{"sway.amplitude=10", "model.subdivisions=16",
                                                      "camera.position=9,0,0"}));
  const auto with = [&](const Keys& keys) {
    stage.update(sceneWith(stage.scene(), keys));
    return stage.draw(kSmall).read();
  };
  int vanished = 0;
  for (int z = -12; z <= 12; z += 3) {
    const Image all = with({fmt::format("camera.target=1,0,{}", z), "render.cull=false"});
    EXPECT_EQ(with({"render.cull=true", "sway.grow_bounds=true"}).pixels, all.pixels) << z;
    vanished += with({"sway.grow_bounds=false"}).pixels != all.pixels ? 1 : 0;
  }
  EXPECT_GT(vanished, 0);
}

TEST_F(WindPictures, AFlagsShadowMovesWithIt) {
  // Only the floor is in view.
  const Keys down{"camera.position=1,1.5,0.01", "camera.target=1,0,0", "sun.elevation=89"};
  const auto motion = [&](const Keys& keys) {
    const Scene scene = bare("flag", down + keys + Keys{"sway.sag=0"});
    return changed(pictureAt(scene, 0), pictureAt(scene, 0.4));
  };
  EXPECT_GT(motion({}), 0.01);
  EXPECT_EQ(motion({"sun.shadows=false"}), 0);
}

TEST_F(WindPictures, BothFacesOfAClothAreLitAlike) {
  // The same sheet in the same place, with its front and then its back to the camera.
  const Keys cloth = plainFlag() + Keys{"surface.kind=cloth", "camera.position=1,-0.6,4",
                                        "camera.target=1,-0.6,0"};
  EXPECT_LT(changed(pictureAt(lone("builtin:flag", cloth), 1),
                    pictureAt(lone("builtin:flag", cloth + Keys{"model.scale=1,1,-1"}), 1)),
            0.01);
}

TEST_F(WindPictures, LightShinesThroughAUsersImageOnCloth) {
  const TempFolder folder;
  const std::string image =
      folder.write("own.tga", tgaImage({2, 2}, [](int x, int y) {
                     return x + y == 0 ? glm::ivec4(0, 200, 0, 255) : glm::ivec4(0, 0, 0, 255);
                   }));
  const auto topLeft = [&](const char* kind) {
    const Image picture = pictureAt(
        lone("builtin:flag", {kind, "surface.image=" + image, "sun.azimuth=90", "sky.light=0.1",
                              "camera.position=0.3,-0.2,1", "camera.target=0.3,-0.2,0"}),
        0);
    return glm::ivec3(picture.pixels[kSmall.y / 2 * kSmall.x + kSmall.x / 2]);
  };
  const glm::ivec3 cloth = topLeft("surface.kind=cloth");
  EXPECT_GT(cloth.g, cloth.r + 50);
  EXPECT_GT(cloth.g, topLeft("surface.kind=solid").g + 50);
}

TEST_F(WindPictures, EachViewShowsSomething) {
  const Image plain = pictureAt(bare("flag"), 1);
  for (const char* view : {"view.sway=mask", "view.sway=normals", "view.wireframe=true",
                           "view.bounds=true", "view.arrows=true"}) {
    EXPECT_GT(changed(plain, pictureAt(bare("flag", {view}), 1)), 0.01) << view;
  }
}

TEST_F(WindPictures, EachLessonChangesThePictureAndTheLastIsTheFlag) {
  Scene scene = bare("flag");
  Image last = pictureAt(scene, 1);
  for (const LessonStep& step : lessons().steps) {
    scene = taught(scene, step.view);
    const Image picture = pictureAt(scene, 1);
    EXPECT_GT(changed(last, picture), 0.005) << step.title;
    last = picture;
  }
  EXPECT_EQ(last.pixels, pictureAt(bare("flag"), 1).pixels);
}

TEST_F(WindPictures, EachMistakeShowsAndItsCureUndoesIt) {
  ASSERT_EQ(lessons().mistakes.size(), 7U);
  for (const Mistake& mistake : lessons().mistakes) {
    const Scene made = taught(bare(mistake.made.scene), mistake.made);
    const Image cured = pictureAt(taught(made, mistake.cured), 1);
    EXPECT_GT(changed(pictureAt(made, 1), cured), 0.01) << mistake.title;
    EXPECT_EQ(cured.pixels, pictureAt(taught(bare(mistake.cured.scene), mistake.cured), 1).pixels);
  }
}

}  // namespace
}  // namespace pelage
