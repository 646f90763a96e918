#include "stage/key_shadows.h"

#include "gpu/profiler.h"
#include "render/views.h"

namespace pelage {
namespace {

constexpr int kFurTexel = 3;          // texels of a shadow map, along one of an opacity map
constexpr int kLargestFurMap = 1024;  // fits one band of the rasteriser
// Each pair costs a dozen dispatches. In a larger group, the rest are small in the picture.
constexpr std::size_t kMostOwnMaps = 16;

// The subject and whatever has fur get the finer of the two shadow maps.
bool isNear(const World& world, const Actor& actor) {
  return &actor == &world.subject() || actor.furred();
}

// Such a solid goes into the finer map too, since the opacity map ends at that one's depths.
// Otherwise it would be shaded by the fur behind it.
bool isAmongFur(const Actor& actor, std::span<const BoundedLayer> fur) {
  const Bounds own = actor.bareBounds();
  return std::ranges::any_of(
      fur, [&](const BoundedLayer& layer) { return !layer.bounds.overlap(own).empty(); });
}

// Along the sun's axes.
Bounds castersOf(const World& world, bool near, const glm::mat3& axes) {
  Bounds casters;
  for (const Actor& actor : world.actors()) {
    const bool casts = castsShadow(actor) || actor.furred();
    if (casts && isNear(world, actor) == near) casters.add(actor.bounds(axes));
  }
  return casters;
}

float widthInSun(const Bounds& inSun) {
  return glm::max(inSun.size().x, inSun.size().y);
}

template <class Belongs>
glsl::View drawCasters(const World& world, const Lighting& light, const Bounds& inSun, int side,
                       ShadowMap& map, const Belongs& belongs) {
  const Pass pass("shadows");
  const int steps = side / kFurTexel;
  const ViewContext sun{sunView(light.block.toSun, inSun, steps * kFurTexel, steps), light};
  map.begin(sun.view.size);
  sun.bind();
  for (const Actor& actor : world.actors()) {
    if (castsShadow(actor) && belongs(actor))
      actor.materials().drawShadow(actor.mesh(), actor.pelt().undercoat());
  }
  map.findFronts(sun);
  return sun.view;
}

// In halves, so that a moving camera seldom changes the grid.
int ownSideFor(const LightPass& pass, const Actor& actor) {
  constexpr float kLeastDetail = 0.125f;
  const float detail = glm::max(pass.detailFor(actor.bounds()), kLeastDetail);
  const auto whole = static_cast<float>(pass.frame.world.settings().render.shadowSize);
  return static_cast<int>(whole * std::exp2(std::round(std::log2(detail))));
}

}  // namespace

int KeyShadows::furSideFor(int shadowSize) {
  return glm::min(shadowSize / kFurTexel, kLargestFurMap);
}

std::size_t KeyShadows::bytesFor(int shadowSize, std::size_t furredObjects) {
  const auto side = static_cast<std::size_t>(shadowSize);
  const auto furSide = static_cast<std::size_t>(furSideFor(shadowSize));
  const std::size_t solids = ShadowMap::kBytesATexel * side * side;
  if (furredObjects == 0) return 2 * solids;
  // Own maps follow the room that their animals take in the picture, which holds about two whole.
  const std::size_t pairs = furredObjects == 1 ? 1 : 3;
  return solids + pairs * (solids + OpacityMap::kBytesATexel * furSide * furSide);
}

void KeyShadows::castNear(const LightPass& pass, const Bounds& inSun, int side, NearMaps& maps,
                          Lighting& light) {
  const World& world = pass.frame.world;
  const glm::mat3 axes = sunFromWorld(light.block.toSun);
  const auto inMap = [&](const Actor& actor) { return !actor.bounds(axes).overlap(inSun).empty(); };
  const auto belongs = [&](const Actor& actor) {
    return isNear(world, actor) ? inMap(actor) : isAmongFur(actor, pass.fur);
  };
  light.nearShadow = nullptr;  // it is not read while it is drawn
  light.block.nearShadow = drawCasters(world, light, inSun, side, maps.solids, belongs);
  light.nearShadow = &maps.solids;
  light.block.coatShadow = {};

  std::vector<BoundedLayer> shading;
  for (const BoundedLayer& posed : pass.fur) {
    if (posed.layer.settings().shadow && inMap(world.actors()[posed.object]))
      shading.push_back(posed);
  }
  if (shading.empty()) return;
  const Pass scope("fur shadow");
  const ViewContext sun{sunView(light.block.toSun, inSun, furSideFor(side), side / kFurTexel),
                        light};
  pass.spans.begin({.occluders = &maps.fur.begin(sun, maps.solids)});
  emitFurShadows(sun, shading, pass.spans);
  maps.fur.finish(sun, pass.spans, pass.rasteriser);
  light.block.coatShadow = sun.view;
  light.block.perCoatReach = pass.spans.perReach();
  light.coatRanges = &maps.fur.ranges();
  light.coatDepths = &maps.fur.opticalDepths();
}

void KeyShadows::cast(const LightPass& pass, Lighting& light) {
  const World& world = pass.frame.world;
  if (world.settings().sun.shadows) {
    const glm::mat3 axes = sunFromWorld(light.block.toSun);
    const int side = world.settings().render.shadowSize;
    if (const Bounds casters = castersOf(world, false, axes); !casters.empty()) {
      light.block.farShadow =
          drawCasters(world, light, casters, side, far_,
                      [&](const Actor& actor) { return !isNear(world, actor); });
    }
    if (const Bounds casters = castersOf(world, true, axes); !casters.empty()) {
      castNear(pass, casters, side, near_, light);
    }
  }
  light.nearShadow = &near_.solids;
  light.farShadow = &far_;
}

void KeyShadows::castOwn(const LightPass& pass, std::span<Lighting> lights) {
  constexpr float kLeastDepth = 0.01f;  // optical: a thinner coat has no shadow to speak of
  constexpr float kNearDetail = 0.5f;
  constexpr float kLeastGain = 1.5f;  // in texels a metre, for own maps to show
  const World& world = pass.frame.world;
  const glsl::View shared = lights.front().block.nearShadow;
  const glm::mat3 axes = sunFromWorld(lights.front().block.toSun);
  std::vector<std::pair<float, std::size_t>> gains;
  for (std::size_t i = 0; i < lights.size() && shared.size.x > 0; ++i) {
    const Actor& actor = world.actors()[i];
    if (actor.pelt().undercoat().depth < kLeastDepth || !mayShow(pass.camera, actor.bounds()))
      continue;
    const float gain =
        static_cast<float>(ownSideFor(pass, actor)) / widthInSun(actor.bounds(axes)) / shared.focal;
    if (gain > kLeastGain) gains.emplace_back(gain, i);
  }
  // A few of a large crowd would cost much and stand out, unless they are near.
  if (gains.size() > kMostOwnMaps) {
    std::erase_if(gains, [&](const auto& entry) {
      return pass.detailFor(world.actors()[entry.second].bounds()) < kNearDetail;
    });
  }
  std::ranges::sort(gains, std::greater());
  gains.resize(std::min(gains.size(), kMostOwnMaps));
  std::ranges::sort(gains, {}, &std::pair<float, std::size_t>::second);  // each keeps its maps
  own_.resize(gains.size());
  for (std::size_t i = 0; i < gains.size(); ++i) {
    const Actor& actor = world.actors()[gains[i].second];
    // It reaches toward the sun as far as any other animal that may shade this one.
    Bounds window = actor.bounds(axes);
    Bounds column = window;
    column.min.z = -std::numeric_limits<float>::max();
    for (const Actor& other : world.actors()) {
      if (!isNear(world, other)) continue;
      const Bounds before = other.bounds(axes).overlap(column);
      if (!before.empty()) window.add(before);
    }
    castNear(pass, window, ownSideFor(pass, actor), own_[i], lights[gains[i].second]);
  }
}

}  // namespace pelage
