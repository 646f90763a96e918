#include "fur/coat_params.h"

#include <numbers>

#include "fur/fibre_model.h"
#include "settings/ramp.h"

namespace pelage {
namespace {

static_assert(static_cast<unsigned>(FurColouring::Gradient) == glsl::kColourFromGradient &&
              static_cast<unsigned>(FurColouring::Melanin) == glsl::kColourFromMelanin);

float absorptionInAPass(float radialRoughness) {
  constexpr float kMeanPath = 1.85f;  // radii
  return kMeanPath * std::numbers::ln2_v<float> /
         std::pow(fibre::colourExponent(radialRoughness), 2.f);
}

// The spring's acceleration, in Earth gravities: kLimp * (kRigid / kLimp)^stiffness. A level
// middle link droops by atan(1 / firmness): 87 degrees at stiffness 0, 35 at a half and 1.4 at 1.
float springFirmness(float stiffness) {
  constexpr float kLimp = 0.05f;
  constexpr float kRigid = 40;
  return kLimp * std::pow(kRigid / kLimp, stiffness);
}

// A ratio of 1 would be critical damping.
float dampingRatio(float friction) {
  constexpr float kLeast = 0.005f;  // not 0, so that every strand comes to rest in the end
  constexpr float kMost = 0.9f;
  return glm::mix(kLeast, kMost, friction);
}

glm::vec3 rootColourOf(const FurSettings& fur, const CoatSite& site) {
  if (fur.colouring == FurColouring::Surface) return site.tint;  // each root has the rest
  if (fur.colouring == FurColouring::Melanin)
    return fibre::melaninColour(fur.melanin, fur.redness, fur.radialRoughness);
  return fur.rootColour.linear();
}

void setRamp(glsl::CoatParams& params, const std::string& text) {
  constexpr int kSamples = 8 * glsl::kRampSteps;
  const Ramp ramp = parseRamp(text).value_or(Ramp());
  if (ramp.empty()) return;
  params.hasRamp = 1;
  glm::vec4 sum(0);
  for (int i = 0; i < kSamples; ++i) {
    sum += rampAt(ramp, (static_cast<float>(i) + 0.5f) / kSamples) / float{kSamples};
    params.rampSums[i * glsl::kRampSteps / kSamples + 1] = sum;
  }
}

}  // namespace

float coatDepth(const FurSettings& fur, std::uint32_t strands, float area) {
  // The mean length times the mean width.
  const float side =
      fur.length * (1 - 0.5f * fur.lengthVariation) * 0.5f * fur.width * (1 + fur.tip);
  return side * static_cast<float>(strands) / glm::max(area, 1e-12f);
}

glsl::CoatParams coatParams(const FurSettings& fur, const CoatSite& site, std::uint32_t strands,
                            float area) {
  constexpr float kDrag = 1.3f;  // m/s² for each m/s of air: 7.5 m/s pulls as hard as gravity
  glsl::CoatParams params{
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
      .firmness = springFirmness(fur.stiffness),
      .dampingRatio = dampingRatio(fur.friction),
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
      .radialRoughness = fur.radialRoughness,
      .grey = fur.grey,
      .variance = fibre::longitudinalVariance(fur.roughness),
      .absorption = absorptionInAPass(fur.radialRoughness),
  };
  setRamp(params, fur.ramp);
  return params;
}

std::uint32_t evenSegments(const FurSettings& fur) {
  if (fur.segments > 0) return fur.segments;
  constexpr float kFewest = 9;  // three for each link
  constexpr float kSegmentsATurn = 8;
  const float forCurl = fur.curl > 0 ? kSegmentsATurn * fur.curlTurns : 0;
  return 3 * static_cast<std::uint32_t>(std::ceil(glm::max(kFewest, forCurl) / 3));
}

float furReach(const FurSettings& fur) {
  return fur.length * (fur.guard > 0 ? fur.guardLength : 1) * (1 + fur.curl + 2 * fur.frizz) +
         0.5f * fur.width;
}

}  // namespace pelage
