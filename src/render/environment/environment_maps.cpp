#include "render/environment/environment_maps.h"

namespace pelage {
namespace {

Texture uploadSphere(const PackedLevels& packed) {
  Texture texture(GL_RGB9_E5, packed.size, static_cast<int>(packed.levels.size()));
  for (std::size_t level = 0; level < packed.levels.size(); ++level) {
    texture.write(static_cast<int>(level), GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV,
                  packed.levels[level].data());
  }
  texture.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
  return texture;
}

}  // namespace

Lighting EnvironmentMaps::light(const Settings& settings, const Bounds& subject,
                                const std::shared_ptr<const Environment>& environment) {
  if (environment != environment_) {
    *this = {};
    if (environment) {
      picture_ = uploadSphere(environment->picture);
      whole_ = uploadSphere(environment->whole.reflections);
      withoutKey_ = uploadSphere(environment->withoutKey.reflections);
    }
    environment_ = environment;
  }
  Lighting lighting{describeLight(settings, subject, environment.get())};
  if (!environment) return lighting;
  lighting.reflections = environmentGivesKey(settings) ? &withoutKey_ : &whole_;
  // Blurred, a sun would whiten a third of the sky.
  lighting.surroundings =
      lighting.block.backdrop == glsl::kBackdropBlurred ? &withoutKey_ : &picture_;
  return lighting;
}

}  // namespace pelage
