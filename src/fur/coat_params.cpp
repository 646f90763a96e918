#include "fur/coat_params.h"

namespace pelage {
namespace {

static_assert(static_cast<unsigned>(FurColouring::Gradient) == glsl::kColourFromGradient &&
              static_cast<unsigned>(FurColouring::Melanin) == glsl::kColourFromMelanin);

// The pigments' absorption is from d'Eon et al. (2011), and the colour of a coat that absorbs so
// much from the fit of Chiang et al. (2016).
glm::vec3 melaninColour(float melanin, float redness) {
  const glm::vec3 eumelanin(0.419f, 0.697f, 1.37f);
  const glm::vec3 pheomelanin(0.187f, 0.4f, 1.05f);
  const float amount = -std::log(1 - 0.99f * melanin * melanin);
  return glm::exp(-5.4f * glm::sqrt(amount * glm::mix(eumelanin, pheomelanin, redness)));
}

glm::vec3 rootColourOf(const FurSettings& fur, const CoatSite& site) {
  if (fur.colouring == FurColouring::Surface) return site.tint;  // each root has the rest
  if (fur.colouring == FurColouring::Melanin) return melaninColour(fur.melanin, fur.redness);
  return fur.rootColour.linear();
}

}  // namespace

float coatDepth(const FurSettings& fur, std::uint32_t strands, float area) {
  const float side =
      fur.length * (1 - 0.5f * fur.lengthVariation) * 0.5f * fur.width * (1 + fur.tip);
  return side * static_cast<float>(strands) / glm::max(area, 1e-12f);
}

glsl::CoatParams coatParams(const FurSettings& fur, const CoatSite& site, std::uint32_t strands,
                            float area) {
  constexpr float kLimp = 0.05f;  // firmness at stiffness 0
  constexpr float kRigid = 40;    // and at 1
  constexpr float kDrag = 1.3f;   // 1/s
  return {
      .fullLength = fur.length,
      .lengthVariation = fur.lengthVariation,
      .width = fur.width,
      .seed = static_cast<unsigned>(fur.groom.seed),
      .lean = glm::radians(fur.lean),
      .bend = glm::radians(fur.bend),
      .scruff = glm::radians(fur.scruff),
      .restScale = site.restScale,
      .clump = fur.clump,
      .clumpSize = fur.clumpSize,
      .tuft = fur.tuft,
      .tuftSize = fur.tuftSize,
      .curl = fur.curl,
      .frizz = fur.frizz,
      .guard = fur.guard,
      .guardLength = fur.guardLength,
      .guardWidth = fur.guardWidth,
      .gravity = fur.gravity,
      .firmness = kLimp * std::pow(kRigid / kLimp, fur.stiffness),
      .dampingRatio = glm::mix(0.005f, 0.9f, fur.friction),
      .drag = kDrag * fur.wind,
      .collide = fur.collide ? 1U : 0U,
      .hasGround = site.hasGround ? 1U : 0U,
      .mirrored = site.mirrored ? 1U : 0U,
      .rootColour = rootColourOf(fur, site),
      .colouring = static_cast<unsigned>(fur.colouring),
      .tipColour = fur.tipColour.linear(),
      .tipLightness = fur.tipLightness,
      .strandVariation = fur.strandVariation,
      .clumpVariation = fur.clumpVariation,
      .roughness = fur.roughness,
      .shine = fur.shine,
      .plain = fur.shading == FurShading::Plain ? 1U : 0U,
      .depth = coatDepth(fur, strands, area),
      .selfShadow = fur.shadow ? 1U : 0U,
  };
}

std::uint32_t evenSegments(const FurSettings& fur) {
  if (fur.segments > 0) return fur.segments;
  const float forCurl = fur.curl > 0 ? 8 * fur.curlTurns : 0;
  return 3 * static_cast<std::uint32_t>(std::ceil(glm::max(9.f, forCurl) / 3));
}

float furReach(const FurSettings& fur) {
  return fur.length * (fur.guard > 0 ? fur.guardLength : 1) * (1 + fur.curl + 2 * fur.frizz) +
         0.5f * fur.width;
}

}  // namespace pelage
