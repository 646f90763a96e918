#include "stage/gpu_cost.h"

#include <map>
#include <set>

#include "fur/detail.h"
#include "groom/brushes.h"
#include "stage/framing.h"
#include "stage/grooms.h"
#include "stage/renderer.h"

namespace pelage {
namespace {

std::size_t mipmappedBytes(const Image& image) {
  return image.pixels.size() * sizeof(image.pixels[0]) * 4 / 3;
}

bool hasFur(const ObjectAssets& object) {
  return std::ranges::any_of(object.grooms, [](const auto& groom) { return groom != nullptr; });
}

std::size_t modelsCost(const SceneAssets& assets) {
  std::set<const void*> counted;
  std::size_t bytes = 0;
  for (const ObjectAssets& object : assets) {
    const Model& model = *object.model;
    bytes += DeformedMesh::bytesFor(model, hasFur(object));
    if (object.image && counted.insert(object.image.get()).second) {
      bytes += mipmappedBytes(*object.image);
    }
    if (!counted.insert(&model).second) continue;
    bytes += GpuMesh::bytesFor(model);
    for (const Image& image : model.images) bytes += mipmappedBytes(image);
    bytes += model.secondUvs.size() * sizeof(glm::vec2);
    // A texture with holes has a copy, of its solid part.
    for (const Material& material : model.materials) {
      if (material.baseColourMap.image < 0 || (!material.blended && material.alphaCutoff == 0))
        continue;
      const Image& image = model.images[material.baseColourMap.image];
      if (counted.insert(&image).second) bytes += mipmappedBytes(image);
    }
  }
  return bytes;
}

std::size_t batchesCost(std::uint32_t spans, bool splats = false) {
  std::size_t bytes = 0;
  for (std::uint32_t first = 0; first < spans; first += kChunkStrands) {
    const std::uint32_t count = glm::min(spans - first, kChunkStrands);
    bytes += SpanBatch::bytesFor(slotsFor(count), count, splats);
  }
  return bytes;
}

// The most pixels to a metre on each object. A camera that moves is taken to be in their midst,
// since it can be near only a few at a time.
std::vector<float> pixelsPerMetreOn(const Scene& scene, glm::ivec2 size) {
  constexpr float kAny = 1e30f;
  std::vector<float> scales(scene.objects.size(), kAny);
  const Settings& settings = scene.settings;
  const CameraSettings& camera = settings.camera;
  if (size.y == 0 || !strandsMaySleep(settings) || scene.keyframes.contains("camera.fov")) {
    return scales;
  }
  std::vector<glm::vec4> balls;  // that hold them
  Bounds all;
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const ModelSettings model = objectSettings(scene, i).model;
    const glm::vec3 scale = glm::abs(model.scale);
    balls.emplace_back(model.position, model.size * std::max({scale.x, scale.y, scale.z}));
    all.add(model.position);
  }
  const bool stands = camera.position && !camera.follow && turntableRate(settings) == 0 &&
                      !scene.keyframes.contains("camera.position");
  const glm::vec3 eye = stands ? *camera.position : all.centre();
  const float focal = 0.5f * static_cast<float>(size.y) / std::tan(glm::radians(camera.fov) / 2);
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const float away = glm::distance(eye, glm::vec3(balls[i])) - (stands ? 1 : 2) * balls[i].w;
    if (away > 0 && balls[i].w > 0) scales[i] = glm::min(focal / away, kAny);
  }
  return scales;
}

std::size_t furCost(const Scene& scene, const SceneAssets& assets, float detail, glm::ivec2 size) {
  constexpr float kUsualDepth = 2;  // optical; a deeper coat keeps fewer strands
  const std::vector<float> scales = pixelsPerMetreOn(scene, size);
  std::map<const Groom*, std::size_t> rootBytes;
  std::size_t bytes = 0;
  std::size_t fields = 0;
  for (std::size_t object = 0; object < assets.size(); ++object) {
    std::vector<FurSettings> layers = layeredSettings(scene, object).layers;
    const std::vector<int> most = mostStrands(scene, object);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Groom* groom = assets[object].grooms[i].get();
      layers[i].count = groom != nullptr ? groom->strandsOf(most[i]) : most[i];
    }
    std::uint64_t colliding = 0;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Groom* groom = assets[object].grooms[i].get();
      if (groom == nullptr) continue;
      const std::uint32_t strands =
          glm::min(strandsAtDetail(layers[i], detailOfLayer(layers, i, detail)), groom->limit());
      const bool styled = std::ranges::any_of(paintOf(scene.objects[object], i), needsStyle);
      const std::size_t aRoot = sizeof(Root) + (styled ? sizeof(RootStyle) : 0);
      rootBytes[groom] = std::max(rootBytes[groom], aRoot * slotsFor(strands));
      FurSettings widened = layers[i];
      widened.width /= detailOfLayer(layers, i, detail);
      const ViewDetail seen = chooseDetail(widened, strands, kUsualDepth, scales[object]);
      bytes += groom->isLong() ? LongHair::bytesFor(*groom, strands)
                               : FurLayer::kBytesAStrand * slotsFor(seen.kept(strands));
      const auto spans = static_cast<std::uint32_t>(groom->points() + 1) / 3;
      if (size.y > 0) bytes += spans * batchesCost(seen.kept(strands), seen.splats);
      const bool touches =
          groom->isLong() || showsContact(layers[i], furReach(layers[i]), scales[object]);
      if (layers[i].collide && touches) colliding += strands;
    }
    if (colliding == 0) continue;
    // A round body fills the cube, and a long one leaves room for a field of its obstacles.
    const std::size_t field = DistanceField::bytesFor(SceneColliders::sideFor(colliding, detail));
    fields += field;
  }
  for (const auto& [groom, roots] : rootBytes) bytes += roots;
  // The builder's keys are as large as the fields in hand, and its surfels under half of that.
  return bytes + fields + glm::min(fields, FieldBuilder::kMostKeys * sizeof(std::uint32_t)) * 3 / 2;
}

}  // namespace

GpuCost gpuCost(const Scene& scene, const SceneAssets& assets, glm::ivec2 size, float detail) {
  const Settings& settings = scene.settings;
  const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
  GpuCost cost{modelsCost(assets), furCost(scene, assets, detail, size)};
  const bool meadow = settings.ground.kind == GroundKind::Meadow;
  if (meadow) cost.grass = sizeof(std::uint32_t) * Meadow::kTrampleSide * Meadow::kTrampleSide;
  if (pixels == 0) return cost;

  // Whole tiles are grown, but only those ahead.
  if (meadow) cost.grass += batchesCost(static_cast<std::uint32_t>(detail * settings.grass.count));
  cost.picture =
      RenderTargets::bytesFor(pixels, settings.render.msaa, meadow) + Film::bytesFor(pixels);
  if (settings.camera.fstop || scene.keyframes.contains("camera.fstop"))
    cost.picture += LensBlur::bytesFor(pixels);
  const std::size_t band = cost.fur > 0 || meadow ? Rasteriser::bytesFor(pixels) : 0;
  cost.picture += band;
  if (!assets.empty() && assets[kSubject].environment)
    cost.picture += assets[kSubject].environment->gpuBytes();
  // Volumes follow the room that their objects take in the picture, which holds about two whole.
  cost.shadows = std::min<std::size_t>(assets.size() + 3, 8) *
                 LightVolume::bytesFor(ActorVolumes::sideFor(settings.render.shadowSize)) / 4;
  if (!settings.sun.shadows) return cost;
  const auto furred = static_cast<std::size_t>(std::ranges::count_if(assets, hasFur));
  cost.shadows += KeyShadows::bytesFor(settings.render.shadowSize, furred);
  if (settings.ground.kind == GroundKind::Floor) {
    cost.shadows += FloorShadow::bytesFor(settings.render.shadowSize);
  }
  if (furred == 0) return cost;
  // The opacity map shares the rasteriser's buffers with the picture.
  const auto furSide = static_cast<std::size_t>(KeyShadows::furSideFor(settings.render.shadowSize));
  cost.shadows += glm::max(Rasteriser::bytesFor(furSide * furSide), band) - band;
  return cost;
}

}  // namespace pelage
