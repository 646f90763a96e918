#include "body/sway_paint.h"

#include <algorithm>

#include "core/parallel.h"
#include "model/pose.h"
#include "model/sway/sway_rig.h"
#include "model/weld.h"
#include "settings/dab_fade.h"

namespace pelage {
namespace {

float paintOf(const Vertex& vertex, SwayMask mask, const Image* texture, float backing) {
  switch (mask) {
    case SwayMask::U:
      return vertex.uv.x;
    case SwayMask::V:
      return vertex.uv.y;
    case SwayMask::Red:
      return vertex.colour.r;
    case SwayMask::Green:
      return vertex.colour.g;
    case SwayMask::Blue:
      return vertex.colour.b;
    case SwayMask::Alpha:
      return vertex.colour.a;
    case SwayMask::Texture: {
      // Repeating at exactly 0 or 1 would blend a pinned edge with the free one.
      const bool inside = glm::clamp(vertex.uv, 0.f, 1.f) == vertex.uv;
      const Wrap wrap = inside ? Wrap::Clamp : Wrap::Repeat;
      const glm::vec4 texel = sampleImage(*texture, vertex.uv, wrap, wrap);
      return glm::mix(backing, texel.r, texel.a);
    }
    default:
      return 0;
  }
}

// From the foot to the top. All of a level sheet is free.
std::vector<float> heightMask(std::span<const glm::vec3> rest, UpAxis up, bool invert) {
  const Bounds box = boundsOf(rest);
  const int axis = up == UpAxis::Y ? 1 : 2;
  std::vector<float> mask(rest.size(), 1);
  if (!(box.size()[axis] > 1e-5f * box.longestSide())) return mask;
  for (std::size_t v = 0; v < rest.size(); ++v) {
    const float height = (rest[v][axis] - box.min[axis]) / box.size()[axis];
    mask[v] = invert ? 1 - height : height;
  }
  return mask;
}

std::vector<float> unpinnedMask(const SwayMaskSource& source, std::span<const glm::vec3> rest) {
  const auto& [model, texture, up, kind, invert, whole] = source;
  const SwayRig* rig = model->swayRig.get();
  if (whole && kind == SwayMask::Height && rig == nullptr) return heightMask(rest, up, invert);
  std::vector<float> mask(model->vertices.size(), 0);
  const bool blank = kind == SwayMask::Texture && texture == nullptr;
  const float backing = kind == SwayMask::Texture && !blank ? backingOf(*texture) : 0;
  for (std::size_t v = 0; v < mask.size(); ++v) {
    if (!blank)
      mask[v] = glm::clamp(paintOf(model->vertices[v], kind, texture.get(), backing), 0.f, 1.f);
    if (!whole) continue;
    if (kind == SwayMask::Height) mask[v] = rig->freedom[v];
    if (invert) mask[v] = 1 - mask[v];
    if (kind == SwayMask::None) mask[v] = 1;
    if (rig != nullptr && rig->rigid[v]) mask[v] = SwayPaint::kRigid;
  }
  return mask;
}

float pinned(float mask, const Dab& dab, float distance) {
  const float amount = dab.strength * dabFade(dab, distance);
  if (amount == 0) return mask;
  if (dab.invert) return std::min(std::max(mask, 0.f) + amount, 1.f);
  return mask < 0 ? mask : std::max(mask - amount, 0.f);
}

}  // namespace

SwayPaint::SwayPaint(SwayMaskSource source) : source_(std::move(source)) {
  const Model& model = *source_.model;
  if (source_.whole) rest_ = posedPositions(model, restPose(model));
  mask_ = unpinned_ = unpinnedMask(source_, rest_);
  if (!source_.whole && (source_.mask == SwayMask::Height || source_.mask == SwayMask::None))
    return;
  std::vector<glm::vec3> positions;
  positions.reserve(mask_.size());
  for (const Vertex& vertex : model.vertices) positions.push_back(vertex.position);
  weld_ = weldByPosition(positions);
}

void SwayPaint::setPins(std::span<const Dab> pins) {
  if (pins.size() < pins_.size() || !std::ranges::equal(pins.first(pins_.size()), pins_)) {
    mask_ = unpinned_;
    pins_.clear();
  }
  const std::span<const Dab> added = pins.subspan(pins_.size());
  constexpr std::size_t kVerticesABlock = 1024;
  parallelRanges(added.empty() ? 0 : rest_.size(), kVerticesABlock,
                 [&](std::size_t first, std::size_t end) {
                   const Bounds box = boundsOf(std::span(rest_).subspan(first, end - first));
                   for (const Dab& dab : added) {
                     if (box.overlap({dab.centre - dab.radius, dab.centre + dab.radius}).empty())
                       continue;
                     for (std::size_t v = first; v < end; ++v) {
                       mask_[v] = pinned(mask_[v], dab, glm::distance(rest_[v], dab.centre));
                     }
                   }
                 });
  pins_.insert(pins_.end(), added.begin(), added.end());
}

std::vector<glm::vec4> SwayPaint::withGradients() const {
  const Model& model = *source_.model;
  std::vector<glm::vec4> paint(mask_.size(), glm::vec4(0));
  if (weld_.empty()) return paint;
  // Vertices at one place share a gradient, so that split normals open no crack.
  std::vector<glm::dvec4> sums(paint.size(), glm::dvec4(0));  // weighted by area, which is in w
  for (const glm::uvec3 triangle : model.triangles) {
    const glm::vec3 masks(mask_[triangle.x], mask_[triangle.y], mask_[triangle.z]);
    if (masks == glm::vec3(kRigid)) continue;
    const glm::dvec3 ab = model.vertices[triangle.y].position - model.vertices[triangle.x].position;
    const glm::dvec3 ac = model.vertices[triangle.z].position - model.vertices[triangle.x].position;
    const double area = glm::length(glm::cross(ab, ac));
    if (area == 0) continue;
    const glm::dvec3 normal = glm::cross(ab, ac) / area;
    const glm::dvec3 rise = glm::max(masks, 0.f) - std::max(masks.x, 0.f);
    const glm::dvec4 weighted(glm::cross(rise.y * ac - rise.z * ab, normal), area);
    for (int corner = 0; corner < 3; ++corner) sums[weld_[triangle[corner]]] += weighted;
  }
  for (std::size_t v = 0; v < paint.size(); ++v) {
    const glm::dvec4 sum = sums[weld_[v]];
    if (sum.w > 0 && mask_[v] != kRigid) paint[v] = glm::vec4(sum / sum.w);
    paint[v].w = mask_[v];
  }
  return paint;
}

bool SwayPaint::swingsOnHoist() const {
  constexpr float kNearHoist = 0.15f;  // of the cloth's length
  const SwayRig* rig = source_.model->swayRig.get();
  if (rig == nullptr || !rig->cloth) return false;
  const glm::mat4 clothFromModel = glm::inverse(rig->cloth->modelFromCloth);
  for (std::size_t v = 0; v < mask_.size(); ++v) {
    const bool held = mask_[v] == 0;
    const bool freed = rig->rigid[v] && mask_[v] > 0;
    if (!held && !freed) continue;
    const glm::vec3 place = clothFromModel * glm::vec4(rest_[v], 1);
    if (std::hypot(place.x, place.z) > kNearHoist * rig->cloth->bounds.max.x) return false;
  }
  return true;
}

}  // namespace pelage
