#include "settings/table.h"

#include <gtest/gtest.h>

#include <set>

#include "support/test_files.h"

namespace pelage {
namespace {

std::string parseError(const char* key, const char* text) {
  return errorFrom([&] { settingNamed(key).parse(text); });
}

TEST(Table, EveryRowIsWellFormed) {
  std::set<std::size_t> offsets;
  for (const Setting& row : settingsTable()) {
    SCOPED_TRACE(row.key);
    EXPECT_EQ(row.key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_."), std::string::npos);
    EXPECT_FALSE(row.help.empty());
    EXPECT_EQ(row.parse(formatValue(row.defaultValue)), row.defaultValue);
    EXPECT_LE(row.min, row.sliderMin);
    EXPECT_GE(row.max, row.sliderMax);
    EXPECT_TRUE(!row.offset || offsets.insert(*row.offset).second) << "two rows share a field";
  }
}

TEST(Table, RowsReachTheirFields) {
  Settings settings;
  const auto set = [&](const char* key, const char* text) {
    settingNamed(key).set(settings, settingNamed(key).parse(text));
  };
  set("fur.count", "1e6");
  set("fur.mask_channel", "Alpha");
  set("fur.tip_colour", "ff8000");
  set("fur.lod", "false");
  set("camera.position", " 1, -2.5,+3");
  EXPECT_EQ(settings.fur.count, 1'000'000);
  EXPECT_EQ(settings.fur.groom.mask.channel, MapChannel::Alpha);
  EXPECT_EQ(settings.fur.tipColour, Colour::hex(0xff8000));
  EXPECT_FALSE(settings.fur.lod);
  EXPECT_EQ(settings.camera.position, glm::vec3(1, -2.5f, 3));
  set("camera.position", "auto");
  EXPECT_FALSE(settings.camera.position);
  EXPECT_TRUE(settingNamed("sway.normals").perObject);
  EXPECT_FALSE(settingNamed("camera.position").perObject);
}

TEST(Table, BadValuesNameTheKeyAndWhatItTakes) {
  EXPECT_TRUE(mentions(parseError("fur.count", "-1"), {"fur.count", "0 to 64000000"}));
  EXPECT_TRUE(mentions(parseError("render.strands", "fast"), {"fast", "compute"}));
  for (const char* text : {"1.5", "99999999999999999999", "", "12x", "auto"}) {
    EXPECT_NE(parseError("fur.count", text), "") << text;
  }
  for (const char* text : {"nan", "inf", "1e99", "0,5", "-0.1"}) {
    EXPECT_NE(parseError("fur.length", text), "") << text;
  }
  EXPECT_NE(parseError("camera.target", "1,2"), "");
  EXPECT_NE(parseError("model.scale", "1,0,1"), "");
  EXPECT_NE(parseError("sun.colour", "#12345g"), "");
  EXPECT_NE(errorFrom([] { settingNamed("fur.lod").checked(1.f); }), "");
}

TEST(Table, AnUnknownKeyNamesTheNearest) {
  EXPECT_TRUE(mentions(parseError("fur.lenght", "1"), {"fur.lenght", "fur.length?"}));
  EXPECT_TRUE(mentions(parseError("stiffness", "1"), {"fur.stiffness?"}));
  EXPECT_TRUE(mentions(parseError("fur.root_color", "1"), {"fur.root_colour?"}));
}

}  // namespace
}  // namespace pelage
