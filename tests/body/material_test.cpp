// glTF's materials, as they are drawn.

#include "model/material.h"
#include "body/sway_paint.h"
#include "model/finish.h"
#include "support/staging.h"

namespace pelage {
namespace {

constexpr glm::ivec2 kSize{48, 48};

Image imageOf(int side, const std::function<glm::ivec4(int, int)>& rgba) {
  Image image{.size = {side, side}};
  for (int i = 0; i < side * side; ++i) image.pixels.emplace_back(rgba(i % side, i / side));
  return image;
}

Image plainImage(glm::ivec4 rgba) {
  return imageOf(1, [&](int, int) { return rgba; });
}

// Squares of side 2 that face +Z, each a little in front of the one before.
Model panes(const std::vector<Material>& materials, const std::vector<Image>& images = {}) {
  Model model{.materials = materials, .images = images, .hasUvs = true};
  for (std::uint32_t i = 0; i < materials.size(); ++i) {
    for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 0}}) {
      model.vertices.push_back(
          {.position = {2 * uv.x - 1, 1 - 2 * uv.y, 0.3f * static_cast<float>(i)},
           .normal = {0, 0, 1},
           .uv = uv});
      model.secondUvs.emplace_back(0.75f);
    }
    model.triangles.insert(model.triangles.end(),
                           {4 * i + glm::uvec3(0, 1, 2), 4 * i + glm::uvec3(0, 2, 3)});
    model.parts.push_back({.name = fmt::format("pane{}", i),
                           .material = i,
                           .firstTriangle = 2 * i,
                           .triangleCount = 2});
  }
  return finishModel(std::move(model));
}

class Materials : public GpuTest {
 protected:
  // The panes fill the view, and the mean's alpha is their cover.
  static glm::vec4 seen(Model model, const Keys& keys = {}) {
    Stage stage = staged(
        std::move(model),
        coated(Keys{"fur.count=0", "camera.position=0,0,3", "camera.target=0,0,0", "camera.fov=20",
                    "sun.azimuth=250", "sun.shadows=false", "render.transparent=true"} +
               keys));
    return meanColour(radianceOf(stage, kSize));
  }

  static testing::AssertionResult alike(glm::vec4 a, glm::vec4 b, float tolerance = 0.01f) {
    if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << fmt::format("{} {} {} {} is not {} {} {} {}", a.r, a.g, a.b, a.a, b.r, b.g, b.b, b.a);
  }

  const Material red_{.baseColour = {0.8f, 0, 0, 1}};
  const Material green_{.baseColour = {0, 0.8f, 0, 1}};
};

Material blended(Material material, float alpha) {
  material.blended = true;
  material.baseColour.a = alpha;
  return material;
}

TEST_F(Materials, ABlendedPaneMixesWithWhatIsBehindItByItsAlpha) {
  for (const char* samples : {"render.msaa=1", "render.msaa=4"}) {
    const glm::vec4 behind = seen(panes({green_}), {samples});
    const glm::vec4 front = seen(panes({green_, red_}), {samples});
    for (const float alpha : {0.f, 0.1f, 0.5f, 0.9f}) {
      EXPECT_TRUE(alike(seen(panes({green_, blended(red_, alpha)}), {samples}),
                        glm::mix(behind, front, alpha)))
          << alpha;
      EXPECT_TRUE(alike(seen(panes({blended(red_, alpha)}), {samples}), alpha * front)) << alpha;
    }
  }
}

TEST_F(Materials, TranslucentLayersAddUp) {
  EXPECT_NEAR(seen(panes({blended(green_, 0.5f), blended(red_, 0.5f)})).a, 0.75f, 0.02f);
}

TEST_F(Materials, GlassShowsWhatIsBehindIt) {
  const Material glass{.baseColour = glm::vec4(1), .roughness = 0.1f, .transmission = 1};
  EXPECT_TRUE(alike(seen(panes({green_, glass})), seen(panes({green_})), 0.05f));
  Material framed = glass;
  framed.transmissionMap = {.image = 0, .nearest = true};
  const Image half = imageOf(64, [](int x, int) { return glm::ivec4(x < 32 ? 255 : 0); });
  EXPECT_NEAR(seen(panes({framed}, {half})).a, 0.5f, 0.03f);
}

TEST_F(Materials, OnlyADoubleSidedTranslucentPaneShowsFromBehind) {
  Material pane = blended(red_, 0.5f);
  EXPECT_NEAR(seen(panes({pane}), {"camera.position=0,0,-3"}).a, 0.5f, 0.01f);
  pane.doubleSided = false;
  EXPECT_EQ(seen(panes({pane}), {"camera.position=0,0,-3"}).a, 0);
  EXPECT_NEAR(seen(panes({pane}), {"model.scale=-1,1,1"}).a, 0.5f, 0.01f);
}

TEST_F(Materials, FurIsDimmedBehindATranslucentPane) {
  // The fur is green, on black skin.
  const auto furSeen = [&](float alpha) {
    const Material skin{.baseColour = {0, 0, 0, 1}};
    return seen(panes({skin, blended(red_, alpha)}),
                {"fur.count=20000", "fur.parts=pane0", "fur.length=0.1", "fur.width=0.01",
                 "fur.shadow=false", "fur.colouring=gradient", "fur.root_colour=#000000",
                 "fur.tip_colour=#00ff00"})
        .g;
  };
  const float bare = furSeen(0);
  EXPECT_NEAR(furSeen(0.5f) / bare, 0.5f, 0.1f);
  EXPECT_LT(furSeen(0.95f) / bare, 0.15f);
}

TEST_F(Materials, AShadowIsAsFaintAsWhatCastsIt) {
  const Keys sunlit{"sun.shadows=true", "sun.azimuth=270",          "sun.elevation=10",
                    "sky.light=0",      "camera.position=0,0,0.25", "camera.fov=90"};
  const float open = seen(panes({green_}), sunlit).g;
  EXPECT_NEAR(seen(panes({green_, blended(red_, 0.1f)}), sunlit).g / open, 1, 0.02f);
  EXPECT_NEAR(seen(panes({green_, blended(red_, 0.5f)}), sunlit).g / open, 0.5f, 0.1f);
  EXPECT_LT(seen(panes({green_, red_}), sunlit).g / open, 0.02f);
}

TEST_F(Materials, VertexAlphaCutsAndBlendsButLeavesAnOpaqueMaterialAlone) {
  const auto cover = [&](const Material& material) {
    Model model = panes({material});
    for (Vertex& vertex : model.vertices) vertex.colour.a = 0.25f;
    return seen(std::move(model)).a;
  };
  EXPECT_EQ(cover({}), 1);
  EXPECT_EQ(cover({.alphaCutoff = 0.5f}), 0);
  EXPECT_EQ(cover({.alphaCutoff = 0.2f}), 1);
  EXPECT_NEAR(cover({.blended = true}), 0.25f, 0.01f);
}

TEST_F(Materials, ACutOutKeepsItsCoverAndColourAtAnyDistance) {
  // Red needles over a quarter of it, between green holes that are not quite clear.
  const Image needles = imageOf(32, [](int x, int) {
    return x % 16 < 4 ? glm::ivec4(255, 0, 0, 180) : glm::ivec4(0, 255, 0, 75);
  });
  for (const char* samples : {"render.msaa=1", "render.msaa=4"}) {
    for (const float repeats : {4.f, 16.f, 64.f, 1000.f}) {
      const Material leaf{.alphaCutoff = 0.5f,
                          .baseColourMap = {.image = 0, .imageFromUv = glm::mat3x2(repeats)}};
      const glm::vec4 mean = seen(panes({leaf}, {needles}), {samples});
      EXPECT_NEAR(mean.a, 0.25f, 0.04f) << repeats;
      EXPECT_LT(mean.g, 0.1f * mean.r) << repeats;
    }
  }
}

TEST_F(Materials, NormalScaleAndOcclusionStrengthWeighTheirTextures) {
  const glm::vec4 plain = seen(panes({{}}));
  const std::vector<Image> images{plainImage({230, 128, 200, 255}), plainImage({0, 0, 0, 255})};
  EXPECT_TRUE(alike(seen(panes({{.normalScale = 0, .normalMap = {0}}}, images)), plain));
  EXPECT_FALSE(alike(seen(panes({{.normalMap = {0}}}, images)), plain, 0.1f));
  const glm::vec4 occluded = seen(panes({{.occlusionMap = {1}}}, images));
  EXPECT_FALSE(alike(occluded, plain, 0.05f));
  EXPECT_TRUE(alike(seen(panes({{.occlusionStrength = 0.25f, .occlusionMap = {1}}}, images)),
                    glm::mix(plain, occluded, 0.25f)));
}

TEST_F(Materials, AMetallicRoughnessTextureScalesItsFactors) {
  const glm::vec4 gold(1, 0.77f, 0.34f, 1);
  const Material textured{
      .baseColour = gold, .roughness = 1, .metallic = 1, .metallicRoughnessMap = {0}};
  EXPECT_TRUE(alike(seen(panes({textured}, {plainImage({0, 102, 204, 255})})),
                    seen(panes({{.baseColour = gold, .roughness = 0.4f, .metallic = 0.8f}}))));
}

TEST_F(Materials, EachTextureIsPlacedByItsOwnUvsAndTransform) {
  // Red at the top left, green at the bottom right, and black between.
  const Image corners = imageOf(8, [](int x, int y) {
    return glm::ivec4(x < 4 && y < 4 ? 255 : 0, x >= 4 && y >= 4 ? 255 : 0, 0, 255);
  });
  const auto glow = [&](const TextureUse& use) {
    return seen(panes({{.emission = glm::vec3(1), .emissionMap = use}}, {corners}),
                {"sky.light=0", "sun.intensity=0"});
  };
  EXPECT_TRUE(alike(glow({.image = 0, .secondUvs = true}), {0, 1, 0, 1}));
  EXPECT_TRUE(
      alike(glow({.image = 0, .imageFromUv = {{0.1f, 0}, {0, 0.1f}, {0.2f, 0.2f}}}), {1, 0, 0, 1}));
  EXPECT_TRUE(
      alike(glow({.image = 0, .secondUvs = true, .imageFromUv = {{1, 0}, {0, 1}, {0.5f, 0}}}),
            {0, 0, 0, 1}));
}

TEST(SwayTexture, DarkStrokesOnAClearLayerPinOnlyWhatTheyCover) {
  const Image layer = imageOf(8, [](int x, int) { return glm::ivec4(0, 0, 0, x < 4 ? 255 : 0); });
  const SwayPaint paint({.model = std::make_shared<const Model>(panes({{}})),
                         .texture = std::make_shared<const Image>(layer),
                         .mask = SwayMask::Texture});
  EXPECT_EQ(paint.mask()[0], 0);
  EXPECT_EQ(paint.mask()[1], 1);
}

}  // namespace
}  // namespace pelage
