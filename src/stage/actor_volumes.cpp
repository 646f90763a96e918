#include "stage/actor_volumes.h"

#include "fur/strand_array.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "render/views.h"

namespace pelage {
namespace {

constexpr float kSmallestVolume = 16;

std::string_view volumePassName(const LightPass& pass) {
  return pass.fur.empty() ? "volume" : "fur volume";
}

// Cloth, leaves and water let light through, and are shaded in their own way.
bool stopsLight(const Actor& actor) {
  return castsShadow(actor) &&
         (actor.settings().surface.kind == SurfaceKind::Solid || actor.furred());
}

Bounds volumeBounds(const Actor& actor) {
  constexpr float kMostOfReach = 0.8f;  // strands lean
  return actor.bareBounds().grown(kMostOfReach * actor.pelt().unpaintedReach());
}

// The object itself, and the nearest others that reach into its volume.
std::vector<const Actor*> bodiesIn(const World& world, std::size_t object, const Bounds& bounds) {
  constexpr std::size_t kMostBodies = 5;
  std::vector<const Actor*> bodies;
  for (const Actor& actor : world.actors()) {
    if (stopsLight(actor) && !actor.bareBounds().overlap(bounds).empty()) bodies.push_back(&actor);
  }
  std::ranges::stable_sort(bodies, {}, [&](const Actor* actor) {
    const bool own = actor == &world.actors()[object];
    return own ? -1 : glm::distance(actor->bareBounds().centre(), bounds.centre());
  });
  bodies.resize(std::min(bodies.size(), kMostBodies));
  return bodies;
}

void splatSpans(const SpanList& spans, std::span<const LightVolume* const> targets) {
  constexpr std::size_t kPointsASpan = 3;
  const Overlap overlap;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    useProgram("strands/volume_spans.comp");
    targets[i]->bindForSplat();
    spans.batches()[i].dispatchSlots(kPointsASpan);
  }
}

}  // namespace

float ActorVolumes::sideFor(int shadowSize) {
  constexpr float kTexelsAVoxel = 24;  // so that one setting trades both for speed
  return glm::clamp(static_cast<float>(shadowSize) / kTexelsAVoxel, kSmallestVolume,
                    float{glsl::kLargestVolume});
}

void ActorVolumes::choose(const LightPass& pass) {
  constexpr float kLeastPixelsAVoxel = 2.5f;
  const World& world = pass.frame.world;
  const float finest = sideFor(world.settings().render.shadowSize);
  const float forPixels = glm::max(pass.camera.size.x, pass.camera.size.y) / kLeastPixelsAVoxel;
  volumes_.clear();
  if (world.settings().render.look == Look::Cel) return;
  for (std::size_t i = 0; i < world.actors().size(); ++i) {
    const Actor& actor = world.actors()[i];
    if (!actor.furred() && !stopsLight(actor)) continue;
    const Bounds bounds = volumeBounds(actor);
    // One just out of view still darkens the floor.
    const bool hasFloor = world.settings().ground.kind == GroundKind::Floor;
    if (bounds.empty() || !mayShow(pass.camera, bounds.grown(hasFloor ? bounds.longestSide() : 0)))
      continue;
    const float side = pass.detailFor(bounds) * glm::min(finest, forPixels);
    volumes_.try_emplace(i, bounds, glm::max(side, kSmallestVolume));
  }
}

void ActorVolumes::fillAtlases() {
  std::map<int, std::size_t> counts;
  std::map<std::pair<int, std::size_t>, std::vector<LightVolume*>> members;
  for (auto& [object, volume] : volumes_) {
    const int side = volume.cubeSide();
    members[{side, counts[side]++ / VolumeAtlas::mostVolumes(side)}].push_back(&volume);
  }
  std::erase_if(atlases_, [&](const auto& atlas) { return !members.contains(atlas.first); });
  for (auto& [key, volumes] : members) atlases_[key].fill(std::move(volumes));
}

void ActorVolumes::splatSkins(const World& world) {
  std::erase_if(surfels_, [&](const auto& entry) {
    return std::ranges::none_of(
        world.actors(), [&](const Actor& actor) { return actor.assets().model == entry.first; });
  });
  for (const auto& [object, volume] : volumes_) {
    for (const Actor* body : bodiesIn(world, object, volume.bounds())) {
      const auto& model = body->assets().model;
      if (!surfels_.contains(model)) surfels_.emplace(model, opaqueSurfels(*model));
      const float scale =
          std::cbrt(std::abs(glm::determinant(glm::mat3(body->placement().stageFromModel(0)))));
      splatSkin(body->mesh().buffers(), surfels_.at(model), scale, volume);
    }
  }
}

std::vector<const LightVolume*> ActorVolumes::poseSamples(const LightPass& pass,
                                                          const Lighting& light) const {
  constexpr float kStrandsAFace = 12;  // of a voxel, on a side of the volume
  std::vector<const LightVolume*> targets;
  pass.spans.begin({.rasterised = false, .cull = false});
  // Any view from afar serves, since nothing is culled.
  const glsl::View afar = sunView({0, 1, 0}, Bounds{glm::vec3(-1e3f), glm::vec3(1e3f)}, 1, 1);
  ViewContext{afar, light}.bind();
  for (const BoundedLayer& posed : pass.fur) {
    const auto found = volumes_.find(posed.object);
    if (found == volumes_.end() || !posed.layer.settings().shadow) continue;
    const float side = found->second.bounds().longestSide() / found->second.voxel();
    emitFurSample(afar, posed, kStrandsAFace * side * side, pass.spans);
    targets.resize(pass.spans.batches().size(), &found->second);
  }
  return targets;
}

std::vector<const VolumeAtlas*> ActorVolumes::gather(const LightPass& pass, const Lighting& light) {
  choose(pass);
  fillAtlases();
  std::vector<const VolumeAtlas*> atlases;
  for (const auto& [key, atlas] : atlases_) atlases.push_back(&atlas);
  if (atlases.empty()) return atlases;
  const Pass scope(volumePassName(pass));
  std::vector<const LightVolume*> targets;
  {
    const Overlap overlap;
    splatSkins(pass.frame.world);
    targets = poseSamples(pass, light);
  }
  splatSpans(pass.spans, targets);
  for (const auto phase : {&VolumeAtlas::gatherMatter, &VolumeAtlas::coarsenMatter}) {
    const Overlap overlap;
    for (const VolumeAtlas* atlas : atlases) (atlas->*phase)();
  }
  return atlases;
}

void ActorVolumes::light(const LightPass& pass, const Lighting& light) const {
  if (atlases_.empty()) return;
  const Pass scope(volumePassName(pass));
  ViewContext{pass.camera, light}.bind();
  for (const auto phase :
       {&VolumeAtlas::traceShadows, &VolumeAtlas::lightMatter, &VolumeAtlas::traceBounce}) {
    const Overlap overlap;
    for (const auto& [key, atlas] : atlases_) (atlas.*phase)();
  }
}

const LightVolume* ActorVolumes::of(std::size_t object) const {
  const auto found = volumes_.find(object);
  return found != volumes_.end() ? &found->second : nullptr;
}

}  // namespace pelage
