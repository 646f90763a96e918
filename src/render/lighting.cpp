#include "render/lighting.h"

#include "gpu/commands.h"
#include "render/camera.h"
#include "render/procedural_sky.h"

namespace pelage {

static_assert(static_cast<unsigned>(Backdrop::Studio) == glsl::kBackdropStudio &&
              static_cast<unsigned>(Backdrop::Sky) == glsl::kBackdropSky);

glsl::Light describeLight(const Settings& settings, const Bounds& subject) {
  const SunSettings& sun = settings.sun;
  glsl::Light light{};
  light.toSun = compassDirection(sun.azimuth, sun.elevation);
  light.softness = glm::radians(sun.softness);
  light.sunColour = sun.intensity * sun.colour.linear();
  light.haze = settings.sky.haze / 1000;  // the setting is for a kilometre
  light.backdropColour = settings.sky.colour.linear();
  light.skyLight = settings.sky.light;
  light.clouds = settings.sky.clouds;
  light.backdrop = static_cast<unsigned>(settings.sky.backdrop);
  light.hasFloor = settings.ground.kind == GroundKind::Floor ? 1 : 0;
  light.transparent = settings.render.transparent ? 1 : 0;
  light.subjectFoot = subject.centre() * glm::vec3(1, 0, 1);
  light.subjectRadius = glm::max(subject.radius(), 1e-4f);
  light.cel = settings.render.look == Look::Cel ? 1 : 0;
  light.toneMapped = settings.render.toneMap == ToneMap::Filmic ? 1 : 0;
  light.exposure = std::exp2(settings.render.exposure);
  describeSky(light);
  setFillLights(light, proceduralFills(light, settings.ground.kind != GroundKind::None));
  return light;
}

void ViewContext::bind() const {
  setUniforms(glsl::kViewBlock, view);
  setUniforms(glsl::kLightBlock, light.block);
  const auto bindMap = [](const Texture* map, unsigned unit) {
    if (map != nullptr) map->bind(unit);
  };
  bindMap(light.nearShadow, glsl::kNearShadowUnit);
  bindMap(light.farShadow, glsl::kFarShadowUnit);
  bindMap(light.coatRanges, glsl::kCoatFrontUnit);
  bindMap(light.coatDepths, glsl::kCoatDepthUnit);
  bindMap(light.noise, glsl::kSkyUnit);
}

}  // namespace pelage
