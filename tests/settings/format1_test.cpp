// Files as Pelage 0.1.0 wrote them. tests/cli/format1_test.cpp compares the strands of two.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "core/text.h"
#include "settings/scene_file.h"
#include "settings/scene_paths.h"
#include "settings/table.h"

namespace pelage {
namespace {

// Every key that it could write: its default, which it left out, and another value that it took.
constexpr std::string_view kOldKeys = R"(
model.size 2 1000; model.up "y" "z"; model.centre true false;
model.position [0,0,0] [-10000,10000,1]; model.rotation [0,0,0] [-3600,3600,1];
model.scale [1,1,1] [-100,100,1]; model.subdivisions 64 1024; model.clip "" "a,b";
model.sequence "" "a,b"; model.speed 1 20; model.start 0 3600; model.blend 0.4 10;
model.root_motion "" "a,b"; model.spin 0 1440; model.bob 0 10; model.bob_rate 1 10;
surface.kind "solid" "water"; surface.tint "#ffffff" "#123456"; surface.image "" "maps/a.png";
surface.visible true false; surface.shadow true false; fur.count 1000000 64000000;
fur.length 0.06 20; fur.width 0.0006 0.2; fur.length_variation 0.35 1; fur.tip 0.15 1;
fur.lean 45 85; fur.bend 25 90; fur.scruff 10 80; fur.clump 0.45 1; fur.clump_size 0.02 20;
fur.tuft 0.25 1; fur.tuft_size 0.06 20; fur.curl 0 0.5; fur.curl_turns 2 8; fur.frizz 0.03 0.5;
fur.guard 0.04 1; fur.guard_length 1.4 3; fur.guard_width 1.3 4; fur.segments 0 64;
fur.lod true false; fur.gravity 9.81 100; fur.friction 0.35 1; fur.stiffness 0.55 1; fur.wind 1 10;
fur.collide true false; fur.colouring "surface" "melanin"; fur.root_colour "#3a2414" "#123456";
fur.tip_colour "#c8a070" "#123456"; fur.melanin 0.5 1; fur.redness 0.4 1; fur.tip_lightness 0.3 1;
fur.strand_variation 0.25 1; fur.clump_variation 0.2 1; fur.shading "fibre" "plain";
fur.roughness 0.35 1; fur.shine 1 4; fur.shadow true false; fur.seed 1 2147483647;
fur.scatter "barycentric" "vertices"; fur.parts "" "a,b"; fur.bald "" "a,b";
fur.mask "" "maps/a.png"; fur.mask_channel "grey" "alpha"; fur.density_map "" "maps/a.png";
fur.density_map_channel "grey" "alpha"; fur.length_map "" "maps/a.png";
fur.length_map_channel "grey" "alpha"; fur.clump_map "" "maps/a.png";
fur.clump_map_channel "grey" "alpha"; fur.comb_map "" "maps/a.png"; fur.comb [0,-1,-0.6] [-1,1,1];
fur.fit 1 0; fur.regrow false true; sway.speed 4 100; sway.amplitude 0 10; sway.frequency 3 200;
sway.space "world" "object"; sway.along "vector" "normal"; sway.direction "auto" [-100,100,1];
sway.wave_direction "auto" [-100,100,1]; sway.phase "auto" "origin"; sway.mask "height" "none";
sway.texture "" "maps/a.png"; sway.invert false true; sway.falloff 1 8; sway.refine true false;
sway.noise 0 1; sway.wind 0 1; sway.lean 0 20; sway.sag 0 50; sway.ripple 0 1;
sway.ripple_scale 2.3 8; sway.keep_length false true; sway.vane false true;
sway.normals true false; sway.grow_bounds true false; sway.add_position true false;
wind.strength 2 60; wind.direction 0 3600; wind.gusts 0.6 1; wind.gust_size 9 200;
wind.turbulence 0.3 1; grass.count 2000000 16000000; grass.height 0.5 2; grass.width 0.011 0.05;
grass.colour "#55742a" "#123456"; grass.dry_colour "#b0a562" "#123456"; grass.seeds 0.07 1;
grass.flowers 0.02 1; grass.sway 1 10; grass.recovery 25 600;
camera.position "auto" [-100000,100000,1]; camera.target "auto" [-100000,100000,1];
camera.fov 35 150; camera.turntable 0 1440; camera.follow false true; sun.azimuth 350 3600;
sun.elevation 38 90; sun.intensity 5 100; sun.colour "#fff1dd" "#123456"; sun.softness 1 20;
sun.shadows true false; sky.backdrop "studio" "sky"; sky.colour "#5a6068" "#123456";
sky.light 1 20; sky.haze 0 100; sky.clouds 0.4 1; ground.kind "none" "meadow"; ground.hills 9 30;
ground.level 20 500; render.strands "auto" "reference"; render.msaa 4 16;
render.transparent false true; render.look "real" "cel"; render.exposure 0 10;
render.tone_map "filmic" "none"; render.bloom 0.04 1; render.shadow_size 1536 8192;
render.cull true false; view.fur "fur" "collider"; view.sway "shaded" "normals";
view.wireframe false true; view.bounds false true; view.arrows false true; record.samples 1 256;
record.shutter 0 1; record.quality "good" "best"; record.layout "side" "turns"; record.wipe 0.5 1;
record.a "" "a,b"; record.b "" "a,b"; record.labels true false; record.label_a "" "a,b";
record.label_b "" "a,b"; record.values "" "a,b"; export.what "auto" "vat";
export.shape "drawn" "simulated"; export.pose "posed" "rest"; export.space "model" "stage";
export.count 0 100000000; export.segments 0 64; export.body true false;)";

struct OldKey {
  std::string key, usual, other;

  Value parse(const std::string& spelling) const {
    return settingNamed(key).parse(
        spelling.starts_with('"') ? spelling.substr(1, spelling.size() - 2) : spelling);
  }
};

std::vector<OldKey> oldKeys() {
  std::vector<OldKey> keys;
  for (const std::string& row : splitList(kOldKeys, ';')) {
    const std::vector<std::string> words = splitList(row, ' ');
    keys.push_back({words.at(0), words.at(1), words.at(2)});
  }
  return keys;
}

bool tookKeyframes(const OldKey& old) {
  static const std::set<std::string> fixed{
      "model.up", "model.subdivisions", "fur.seed", "fur.scatter", "fur.parts",
      "fur.bald", "fur.comb",           "fur.fit",  "fur.regrow"};
  return !fixed.contains(old.key) && !old.key.ends_with("_channel") &&
         !old.other.ends_with(".png\"");
}

TEST(Format1, WhatItLeftOutKeepsItsValue) {
  const Scene scene = parseScene("format = 1", "a.toml");
  ASSERT_EQ(oldKeys().size(), 163U);
  for (const OldKey& old : oldKeys()) {
    // The first is converted. The second is now auto, which with no environment is studio.
    if (old.key == "fur.melanin" || old.key == "sky.backdrop") continue;
    EXPECT_EQ(valueOf(scene, old.key), old.parse(old.usual)) << old.key;
  }
}

TEST(Format1, EveryKeyOpensAtTheTopOnAnObjectAndKeyframedAndEveryBrushToo) {
  std::string top, keyframes, object, paint;
  for (const OldKey& old : oldKeys()) {
    const std::string line = fmt::format("{} = {}\n", old.key, old.other);
    const std::string track =
        fmt::format("{}\" = [[0, {}], [2, {}]]\n", old.key, old.usual, old.other);
    const bool own = settingNamed(old.key).perObject;
    top += line;
    if (own) object += line;
    if (tookKeyframes(old)) keyframes += "\"" + track + (own ? "\"object.a b." + track : "");
  }
  for (const char* brush : {"grow", "shave", "lengthen", "shorten", "comb"}) {
    paint += fmt::format(
        "  {{ brush = \"{}\", centre = [1, 2, 3], normal = [0, 0, 1], direction = [1, 0, 0], "
        "radius = 0.25, strength = 0.5, falloff = 1 }},\n",
        brush);
  }
  const std::string path = absolutePath("a.toml");
  const Scene scene = parseScene(
      fmt::format(
          "format = 1\n{}[keyframes]\n{}[object.\"a b\"]\nfile = \"a.glb\"\n{}paint = [\n{}]\n",
          top, keyframes, object, paint),
      path);

  for (const OldKey& old : oldKeys()) {
    SCOPED_TRACE(old.key);
    const Setting& setting = settingNamed(old.key);
    const std::string key = (setting.perObject ? "object.a b." : "") + old.key;
    const Value value = setting.get(scene.settings);
    if (old.key != "fur.melanin") {
      EXPECT_EQ(value, old.parse(old.other));
    }
    EXPECT_EQ(scene.objects[0].overrides.contains(old.key), setting.perObject);
    EXPECT_EQ(valueOf(scene, key), value);
    EXPECT_EQ(scene.keyframes.contains(key), tookKeyframes(old));
    EXPECT_EQ(valueAt(scene, key, 2), value);
  }
  ASSERT_EQ(scene.objects[0].paint.size(), 5U);
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(scene.objects[0].paint[i],
              (Dab{static_cast<Brush>(i), {1, 2, 3}, {0, 0, 1}, {1, 0, 0}, 0.25f, 0.5f, 1}));
  }
  EXPECT_EQ(parseScene(sceneText(scene, path), path), scene);
}

TEST(Format1, MelaninIsReadAsTheAmountThatKeepsItsColour) {
  const Scene old = parseScene(
      "format = 1\n[object.a]\nfile = \"builtin:icosphere\"\nfur.melanin = 0.7\n"
      "[keyframes]\n\"fur.melanin\" = [[0, 0], [1, 0.7]]\n",
      "a.toml");
  EXPECT_NEAR(old.settings.fur.melanin, 0.23, 0.01);
  EXPECT_NEAR(objectSettings(old, 0).fur.melanin, 0.46, 0.01);
  EXPECT_EQ(old.keyframes.begin()->second.back().value, old.objects[0].overrides.at("fur.melanin"));
  EXPECT_EQ(parseScene(sceneText(old, "a.toml"), "a.toml"), old);
}

TEST(Format1, PresetsGiveTheCoatThatTheyGave) {
  const Scene scene = parseScene(
      "format = 1\n[object.a]\nfile = 'a.glb'\nfur.preset = 'fox'\nfur.count = 200_000", "a.toml");
  EXPECT_EQ(objectSettings(scene, 0).fur.width, 0.0005f);
  EXPECT_EQ(objectSettings(scene, 0).fur.colouring, FurColouring::Gradient);
  const FurSettings bear = parseScene("format = 1\nfur.preset = 'bear'", "a.toml").settings.fur;
  EXPECT_NEAR(bear.melanin, 0.46, 0.01);
  EXPECT_EQ(bear.tipLightness, 0.45f);
}

}  // namespace
}  // namespace pelage
