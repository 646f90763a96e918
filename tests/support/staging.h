#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "stage/stage.h"
#include "support/gpu_test.h"
#include "support/keys.h"

namespace pelage {

// A ball of radius 1 m about the origin, with a few strands of the default fur, in still air.
inline Scene coated(const Keys& keys) {
  Scene scene;
  scene.objects.push_back({.name = "it", .model = "builtin:icosphere"});
  return sceneWith(scene, Keys{"fur.count=1001", "model.centre=false", "wind.strength=0",
                               "render.shadow_size=256", "render.bloom=0", "sky.backdrop=plain"} +
                              keys);
}

// Strands of one length that stand straight up from the skin, but for the forces on them.
inline Keys bristles() {
  return {"fur.lean=0", "fur.bend=0",  "fur.scruff=0", "fur.clump=0",
          "fur.tuft=0", "fur.frizz=0", "fur.guard=0",  "fur.length_variation=0"};
}

// The scene with `model` in the place of its one object's.
inline Stage staged(Model model, const Scene& scene, double step = Stage::kStep) {
  const auto shared = std::make_shared<const Model>(std::move(model));
  const ObjectSettings settings = objectSettings(scene, 0);
  const auto groom = std::make_shared<Groom>(shared, settings.fur.groom, settings.model.up);
  return {scene, {{.model = shared, .grooms = {groom}}}, 1, step};
}

inline void change(Stage& stage, const Keys& keys) {
  stage.update(sceneWith(stage.scene(), keys));
}

inline void changeWhilePaused(Stage& stage, const Keys& keys) {
  change(stage, keys);
  stage.settleEdits();
}

// The largest of `measure` from 0 up to `count`. A NaN is larger than anything.
inline float largestOf(std::size_t count, const std::function<float(std::size_t)>& measure) {
  float most = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const float value = measure(i);
    most = std::isnan(value) ? INFINITY : std::max(most, value);
  }
  return most;
}

inline float meanOf(std::size_t count, const std::function<float(std::size_t)>& measure) {
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += measure(i);
  return static_cast<float>(sum / static_cast<double>(count));
}

// The subject's strands as they are now: by default, their four simulated points.
struct Strands : StrandData {
  explicit Strands(Stage& stage, const StrandQuery& query = {.simulated = true})
      : StrandData(stage.readStrands(0, query)) {}

  std::size_t size() const { return ids.size(); }
  glm::vec3 at(std::size_t strand, int point) const {
    return points[strand * pointsPerStrand + point];
  }
  glm::vec3 root(std::size_t strand) const { return at(strand, 0); }
  glm::vec3 tip(std::size_t strand) const { return at(strand, pointsPerStrand - 1); }
  glm::vec3 reach(std::size_t strand) const { return tip(strand) - root(strand); }
  glm::vec3 link(std::size_t strand, int k) const { return at(strand, k + 1) - at(strand, k); }
};

// How far, in metres, any tip has moved relative to its root.
inline float mostStirred(const Strands& a, const Strands& b) {
  return largestOf(a.size(), [&](std::size_t i) { return glm::distance(a.reach(i), b.reach(i)); });
}

inline float meanStirred(const Strands& a, const Strands& b) {
  return meanOf(a.size(), [&](std::size_t i) { return glm::distance(a.reach(i), b.reach(i)); });
}

// Where a strand grows on the subject's posed surface.
struct Seat {
  glm::vec3 position{0};
  glm::vec3 face{0};  // the triangle's unit normal

  Seat(const Stage& stage, const SurfaceData& surface, std::uint32_t id) {
    const ObjectAssets& subject = stage.assets()[0];
    const Root root = subject.grooms[0]->root(id);
    const glm::uvec3 corners = subject.model->triangles[root.triangle];
    const glm::vec3 a = surface.positions[corners.x];
    const glm::mat2x3 edges(surface.positions[corners.y] - a, surface.positions[corners.z] - a);
    position = a + edges * (glm::vec2(root.b1, root.b2) / 65535.f);
    face = glm::normalize(glm::cross(edges[0], edges[1]));
  }
};

// Linear light, premultiplied.
using Radiance = ImageOf<float>;

inline Radiance radianceOf(Stage& stage, glm::ivec2 size) {
  stage.draw(size);
  return stage.radiance().readFloat();
}

inline glm::vec4 meanColour(const Radiance& picture) {
  glm::dvec4 sum(0);
  for (const glm::vec4& pixel : picture.pixels) sum += pixel;
  return sum / static_cast<double>(picture.pixels.size());
}

// The largest difference of any channel, in levels of 255.
inline int pixelsApart(glm::u8vec4 a, glm::u8vec4 b) {
  const glm::ivec4 apart = glm::abs(glm::ivec4(a) - glm::ivec4(b));
  return std::max({apart.r, apart.g, apart.b, apart.a});
}

inline int differingPixels(const Image& a, const Image& b, int tolerance = 0) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += pixelsApart(a.pixels[i], b.pixels.at(i)) > tolerance ? 1 : 0;
  }
  return count;
}

}  // namespace pelage
