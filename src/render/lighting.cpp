#include "render/lighting.h"

#include <glm/gtc/quaternion.hpp>

#include "gpu/commands.h"
#include "render/camera.h"
#include "render/environment/environment.h"
#include "render/light_volume.h"
#include "render/procedural_sky.h"
#include "render/shadow_map.h"

namespace pelage {

static_assert(static_cast<unsigned>(Backdrop::Studio) == glsl::kBackdropStudio &&
              static_cast<unsigned>(Backdrop::Sky) == glsl::kBackdropSky &&
              static_cast<unsigned>(Backdrop::Blurred) == glsl::kBackdropBlurred);

namespace {

Backdrop shownBackdrop(const SkySettings& sky, bool hasEnvironment) {
  if (sky.backdrop != Backdrop::Auto) return sky.backdrop;
  // The built-in studio is only lamps.
  return hasEnvironment && sky.environment != "studio" ? Backdrop::Sky : Backdrop::Studio;
}

// Returns its fill lights, and sets the key light if that is the environment's.
std::vector<SoftLight> lightByEnvironment(glsl::Light& light, const Settings& settings,
                                          const Environment& environment) {
  light.hasEnvironment = 1;
  light.environmentTurns = glm::fract(settings.sky.rotation / 360);
  const glm::quat turn = glm::angleAxis(glm::radians(settings.sky.rotation), glm::vec3(0, 1, 0));
  const auto onStage = [&](const SoftLight& soft) {
    return SoftLight{turn * soft.direction, settings.sky.light * soft.irradiance, soft.solidAngle};
  };
  const GroundKind ground = settings.ground.kind;
  const bool givesKey = environmentGivesKey(settings);
  if (givesKey) {
    constexpr float kSunWidth = glm::radians(0.53f);  // a smaller light is lost within one texel
    const SoftLight key = onStage(environment.key);
    light.toSun = key.direction;
    light.sunColour =
        ground == GroundKind::None || key.direction.y > 0 ? key.irradiance : glm::vec3(0);
    light.softness = glm::max(2 * std::acos(key.edgeCosine()), kSunWidth);
  }
  const Environment::Light& rest = givesKey ? environment.withoutKey : environment.whole;
  std::vector<SoftLight> fills = ground == GroundKind::None ? rest.all : rest.aboveGround;
  for (SoftLight& fill : fills) fill = onStage(fill);
  if (ground == GroundKind::None) return fills;

  const glm::vec3 radiance = groundRadiance(fills, light.sunColour * glm::max(light.toSun.y, 0.f),
                                            ground == GroundKind::Meadow);
  // Halfway down, by area, they give a surface that faces down just what the whole ground would.
  constexpr float kSolidAngle = glm::two_pi<float>() / kGroundLights;
  for (int i = 0; i < kGroundLights; ++i) {
    const float azimuth = 360.f * static_cast<float>(i) / kGroundLights;
    fills.push_back({compassDirection(azimuth, -30), radiance * kSolidAngle, kSolidAngle});
  }
  return fills;
}

}  // namespace

void makeRoomForStrands(glsl::Light& light, float peak) {
  constexpr float kLeast = 10;        // leaves room for haze
  constexpr float kMostStored = 255;  // by packShared()
  constexpr float kMost = 6e4f;       // by the picture's half floats
  glm::vec3 sum = light.sunColour;
  for (const glm::vec4& fill : light.fillIrradiances) sum += glm::vec3(fill) / 2.f;
  light.brightest = glm::clamp(peak * std::max({sum.r, sum.g, sum.b}), kLeast, kMost);
  light.strandUnit = glm::max(light.brightest / kMostStored, 1.f);
}

glsl::Light describeLight(const Settings& settings, const Bounds& subject,
                          const Environment* environment) {
  const SunSettings& sun = settings.sun;
  glsl::Light light{};
  light.toSun = compassDirection(sun.azimuth, sun.elevation);
  light.softness = glm::radians(sun.softness);
  light.sunColour = sun.intensity * sun.colour.linear();
  light.haze = settings.sky.haze / 1000;  // the setting is for a kilometre
  light.backdropColour = settings.sky.colour.linear();
  light.skyLight = settings.sky.light;
  light.clouds = settings.sky.clouds;
  light.backdrop = static_cast<unsigned>(shownBackdrop(settings.sky, environment != nullptr));
  light.hasFloor = settings.ground.kind == GroundKind::Floor ? 1 : 0;
  light.transparent = settings.render.transparent ? 1 : 0;
  light.subjectFoot = subject.centre() * glm::vec3(1, 0, 1);
  light.subjectRadius = glm::max(subject.radius(), 1e-4f);
  light.cel = settings.render.look == Look::Cel ? 1 : 0;
  light.toneMapped = settings.render.toneMap == ToneMap::Filmic ? 1 : 0;
  light.exposure = std::exp2(settings.render.exposure);
  describeSky(light);
  setFillLights(light, environment != nullptr
                           ? lightByEnvironment(light, settings, *environment)
                           : proceduralFills(light, settings.ground.kind != GroundKind::None));
  light.penumbraSlope = std::tan(light.softness / 2);
  makeRoomForStrands(light, 1);
  return light;
}

void ViewContext::bind() const {
  setUniforms(glsl::kViewBlock, view);
  setUniforms(glsl::kLightBlock, light.block);
  const auto bindMap = [](const Texture* map, unsigned unit) {
    if (map != nullptr) map->bind(unit);
  };
  const auto bindShadow = [](const ShadowMap* map, unsigned depth, unsigned stored,
                             unsigned fronts) {
    if (map == nullptr) return;
    map->depth().bind(depth);
    map->stored().bind(stored);
    map->fronts().bind(fronts);
  };
  bindShadow(light.nearShadow, glsl::kNearShadowUnit, glsl::kNearDepthsUnit, glsl::kNearFrontsUnit);
  bindShadow(light.farShadow, glsl::kFarShadowUnit, glsl::kFarDepthsUnit, glsl::kFarFrontsUnit);
  bindMap(light.coatRanges, glsl::kCoatFrontUnit);
  bindMap(light.coatDepths, glsl::kCoatDepthUnit);
  bindMap(light.noise, glsl::kSkyUnit);
  bindMap(light.nearCasters, glsl::kNearCastersUnit);
  bindMap(light.farCasters, glsl::kFarCastersUnit);
  bindMap(light.openFloor, glsl::kOpenFloorUnit);
  bindMap(light.reflections, glsl::kReflectionsUnit);
  bindMap(light.surroundings, glsl::kSurroundingsUnit);
  light.volume != nullptr ? light.volume->bind()
                          : setUniforms(glsl::kVolumeBlock, glsl::VolumePlace{});
}

}  // namespace pelage
