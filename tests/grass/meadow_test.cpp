// The meadow and the sky over it, by what they draw.
#include "wind/sway_scenes.h"

namespace pelage {
namespace {

using Grass = GpuTest;

constexpr glm::ivec2 kView(128, 72);

// Still grass in even light, and a ball that cannot be seen.
Scene field(const Keys& keys = {}) {
  return lone("builtin:icosphere",
              Keys{"ground.kind=meadow", "grass.count=20000", "sky.backdrop=sky", "sky.clouds=0",
                   "surface.visible=false", "object.it.sway.amplitude=0", "sun.elevation=50",
                   "camera.position=0,1.2,5", "camera.target=0,0.3,0", "render.strands=compute"} +
                  keys);
}

Keys breeze() {
  return {"sway.amplitude=0.1", "sway.speed=3", "sway.frequency=1", "sway.falloff=2"};
}

Keys fromAbove() {
  return {"camera.position=0,6,0", "camera.target=0,0,0"};
}

Image redrawn(Stage& stage, const Keys& keys) {
  stage.update(sceneWith(stage.scene(), keys));
  return stage.draw(kView).read();
}

// The mean, in levels of 255, within `reach` pixels of a place.
double difference(const Image& a, const Image& b, int reach = kView.x,
                  glm::ivec2 place = kView / 2) {
  const glm::ivec2 first = glm::max(place - reach, 0);
  const glm::ivec2 end = glm::min(place + reach, kView);
  double sum = 0;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const std::size_t i = static_cast<std::size_t>(y) * kView.x + x;
      sum += glm::distance(glm::vec3(a.pixels[i]), glm::vec3(b.pixels[i]));
    }
  }
  return sum / ((end.x - first.x) * (end.y - first.y));
}

double meanGreen(const Image& image) {
  double sum = 0;
  for (const auto& pixel : image.pixels) sum += pixel.g;
  return sum / static_cast<double>(image.pixels.size());
}

TEST_F(Grass, CountAndDetailSetTheNumberOfBlades) {
  Stage stage(field({"render.cull=false", "camera.position=0,0.1,5", "ground.hills=0"}));
  const auto blades = [&](const Keys& keys) {
    redrawn(stage, keys);
    return static_cast<double>(stage.counts().bladesDrawn);
  };
  EXPECT_NEAR(blades({"grass.count=5000"}), 5000, 150);
  EXPECT_NEAR(blades({"grass.count=80000"}), 80000, 800);
  stage.setDetail(0.25f);
  EXPECT_NEAR(blades({}), 20000, 400);
  EXPECT_LT(blades({"render.cull=true"}), 6000);
  EXPECT_EQ(blades({"grass.count=0"}), 0);
  EXPECT_EQ(blades({"grass.count=5000", "ground.kind=floor"}), 0);
}

TEST_F(Grass, CullingChangesNoPixelAtFullAmplitude) {
  Stage stage(field(breeze() + Keys{"sway.amplitude=10", "sway.lean=1", "grass.seeds=0.3",
                                    "grass.flowers=0.2", "ground.level=0", "ground.hills=30",
                                    "surface.visible=true", "grass.count=8000"}));
  for (const char* path : {"render.strands=compute", "render.strands=ribbons"}) {
    for (const char* eye : {"0,1.2,5", "-3,0.3,-2", "0,9,0", "14,4,9"}) {
      const Image all =
          redrawn(stage, {path, fmt::format("camera.position={}", eye), "render.cull=false"});
      const auto blades = stage.counts().bladesDrawn;
      EXPECT_EQ(difference(redrawn(stage, {"render.cull=true"}), all), 0) << path << " " << eye;
      EXPECT_LT(stage.counts().bladesDrawn, blades);
    }
  }
}

TEST_F(Grass, RibbonsAndComputeShowTheSameMeadow) {
  Stage stage(field());
  const double ribbons = meanGreen(redrawn(stage, {"render.strands=ribbons"}));
  EXPECT_NEAR(meanGreen(redrawn(stage, {"render.strands=compute"})), ribbons, 0.03 * ribbons);
}

TEST_F(Grass, BladesStayPutAndNonePopsAsTheCameraMoves) {
  // At the origin, the tiles of every layer meet.
  Stage stage(field());
  const auto from = [&](double along) {
    return redrawn(stage, {fmt::format("camera.position={0},1.2,{0}", along),
                           fmt::format("camera.target={},0.3,{}", along, along - 5)});
  };
  const double unrelated = difference(from(0), from(3));
  Image last = from(-0.005);
  for (int millimetres = -4; millimetres <= 5; ++millimetres) {
    const Image next = from(0.001 * millimetres);
    EXPECT_LT(difference(last, next), 0.12 * unrelated) << millimetres;
    last = next;
  }
}

TEST_F(Grass, EachSwaySliderMovesIt) {
  const auto later = [](const Keys& keys) {
    Stage stage(field(breeze() + keys));
    stage.advance(0.5);
    return stage.draw(kView).read();
  };
  const Image usual = later({});
  for (const char* key :
       {"sway.amplitude=0.3", "sway.speed=7", "sway.frequency=3", "grass.sway=0.2"}) {
    EXPECT_GT(difference(later({key}), usual), 5) << key;
  }
  EXPECT_EQ(difference(later({"sway.amplitude=0"}), Stage(field()).draw(kView).read()), 0);
}

TEST_F(Grass, ItObeysPauseAndAnyFrameRate) {
  const Scene scene = field(breeze() + refinements());
  Stage whole(scene);
  whole.advance(0.5);
  const Image picture = whole.draw(kView).read();
  whole.advance(0);
  EXPECT_EQ(difference(whole.draw(kView).read(), picture), 0);
  Stage divided(scene);
  for (int frame = 0; frame < 12; ++frame) divided.advance(1.0 / 24);
  EXPECT_EQ(difference(divided.draw(kView).read(), picture), 0);
}

TEST_F(Grass, AGaleStretchesNoBlade) {
  // A blade whose tip was only pushed aside would keep its height. One that keeps its length must
  // duck below the horizon of a camera that stands in the grass.
  Stage stage(field(breeze() + Keys{"render.transparent=true", "ground.hills=0", "grass.seeds=0",
                                    "grass.flowers=0", "camera.position=0,0.3,5"}));
  const auto skyHidden = [&](const Keys& keys) {
    const Image image = redrawn(stage, keys);
    double sum = 0;
    for (std::size_t i = 0; i < image.pixels.size() / 2; ++i) sum += image.pixels[i].a;
    return sum;
  };
  const double calm = skyHidden({"sway.amplitude=0"});
  EXPECT_LT(skyHidden({"sway.amplitude=1", "sway.lean=2"}), 0.2 * calm);
}

TEST_F(Grass, AnyMovingModelFlattensItAndItRecovers) {
  const Scene untouched = field(fromAbove() + Keys{"grass.recovery=2", "model.position=0,9,0"});
  const Image standing = Stage(untouched).draw(kView).read();
  Scene stamped = untouched;
  stamped.keyframes["model.position"] = {
      {0, glm::vec3(0, 9, 0)}, {0.2f, glm::vec3(0, 0.5f, 0)}, {0.4f, glm::vec3(0, 9, 0)}};
  Stage stage(stamped);
  stage.advance(0.5);
  const Image fresh = stage.draw(kView).read();
  const double flat = difference(fresh, standing, 12);
  EXPECT_GT(flat, 10);
  EXPECT_EQ(difference(fresh, standing, 10, {0, 0}), 0);
  stage.advance(1.4);
  const double rising = difference(stage.draw(kView).read(), standing, 12);
  EXPECT_GT(rising, 0);
  EXPECT_LT(rising, flat);
  stage.advance(0.5);
  EXPECT_EQ(difference(stage.draw(kView).read(), standing), 0);
}

TEST_F(Grass, ItReceivesShadows) {
  Stage stage(field(fromAbove() + Keys{"surface.visible=true", "model.size=8", "sun.elevation=89",
                                       "model.position=0,12,0"}));
  for (const char* look : {"render.look=real", "render.look=cel"}) {
    const double shaded = meanGreen(redrawn(stage, {look, "sun.shadows=true"}));
    EXPECT_LT(shaded, 0.75 * meanGreen(redrawn(stage, {"sun.shadows=false"}))) << look;
  }
}

TEST_F(Grass, GroundReachesTheHorizonFromAnywhere) {
  Stage stage(field({"render.transparent=true", "grass.count=0", "ground.hills=0"}));
  for (const glm::vec3 eye : {glm::vec3(0, 0.2f, 0), glm::vec3(9000, 40, -7000), {3, 3000, 0}}) {
    const Image image =
        redrawn(stage, {fmt::format("camera.position={},{},{}", eye.x, eye.y, eye.z),
                        fmt::format("camera.target={},{},0", eye.x + 9, eye.y)});
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      const auto row = static_cast<int>(i / kView.x);
      if (row == kView.y / 2 - 1) continue;  // the soft edge
      ASSERT_EQ(image.pixels[i].a, row < kView.y / 2 ? 0 : 255) << eye.y << " row " << row;
    }
  }
}

TEST_F(Grass, NoExtremeGivesANan) {
  const Keys usual = breeze() + Keys{"sky.clouds=0.5", "sky.haze=3", "grass.count=3000"};
  Stage stage(field(usual));
  for (const Keys& extreme : std::vector<Keys>{
           fromAbove(),
           {"camera.position=0,0.1,0", "camera.target=0,9,0", "sun.elevation=90", "camera.fov=150"},
           {"camera.position=0,-3,5", "sun.elevation=-10", "sky.clouds=1", "sky.haze=100"},
           {"grass.count=1", "ground.level=0", "ground.hills=30", "sway.amplitude=10"},
           {"grass.height=0.02", "grass.width=0.05", "grass.seeds=1", "wind.strength=0"},
           {"grass.height=2", "grass.width=0.001", "grass.seeds=0", "grass.flowers=1"},
           {"camera.position=1e5,1e5,1e5", "camera.fov=1"}}) {
    stage.update(field(usual + extreme));
    stage.draw(kView);
    for (const glm::vec4& pixel : stage.radiance().readFloat().pixels) {
      ASSERT_TRUE(std::isfinite(pixel.r + pixel.g + pixel.b)) << extreme[0];
    }
  }
}

TEST_F(Grass, TheGiantKeepsToLevelGroundClearOfTheRuins) {
  const Scene scene = openScene("colossus", {"fur.count=0", "layer.mane.fur.count=0"});
  Stage stage(scene);
  for (int seconds = 0; seconds < 200; seconds += 2) {
    stage.seek(seconds);
    const Bounds giant = stage.bounds(0);
    const glm::vec2 middle(giant.centre().x, giant.centre().z);
    EXPECT_NEAR(glm::length(middle), 23, 2) << seconds;
    const glm::vec3 eye = stage.camera(kView).position;
    EXPECT_LT(glm::length(glm::vec2(eye.x, eye.z)), scene.settings.ground.level) << seconds;
    for (std::size_t other = 1; other < scene.objects.size(); ++other) {
      const Bounds thing = stage.bounds(other);
      const glm::vec3 foot = objectSettings(scene, other).model.position;
      EXPECT_GT(glm::distance(middle, glm::vec2(foot.x, foot.z)), 6) << scene.objects[other].name;
      EXPECT_NE(glm::clamp(eye, thing.min, thing.max), eye) << scene.objects[other].name;
    }
  }
}

}  // namespace
}  // namespace pelage
