#include "groom/paint_tile.h"

#include <algorithm>
#include <array>

#include "core/vectors.h"

namespace pelage {

namespace {

constexpr std::size_t kDabsBetweenCheckpoints = 48;  // the most that one undo replays
constexpr std::size_t kCheckpoints = 3;              // each is a copy of the tile's paint
constexpr std::size_t kFewDabs = 4;                  // cheaper to replay than to save
constexpr float kGrowthPerDab = 0.25f;               // of the length, at full strength
constexpr float kFacingFade = 0.3f;                  // of the cosine, past a right angle

bool reaches(const Dab& dab, const Bounds& bounds) {
  if (bounds.empty()) return false;
  const glm::vec3 gap = dab.centre - glm::clamp(dab.centre, bounds.min, bounds.max);
  return glm::dot(gap, gap) < dab.radius * dab.radius;
}

float eased(float t) {
  t = 0.5f * (std::abs(std::min(t, 1.f)) + std::min(t, 1.f));  // clamped, with no branch
  return t * t * (3 - 2 * t);
}

void touch(RootPaint& coat, Brush brush, float amount, const TangentFrame& frame,
           glm::vec3 direction) {
  switch (brush) {
    case Brush::Grow:
      coat.cover = std::min(coat.cover + amount, 1.f);
      coat.grown = std::min(coat.grown + amount, 1.f);
      break;
    case Brush::Shave:
      coat.cover = std::max(coat.cover - amount, 0.f);
      break;
    case Brush::Lengthen:
      coat.length = std::min(coat.length * (1 + kGrowthPerDab * amount), 255.f);
      break;
    case Brush::Shorten:
      coat.length = std::max(coat.length / (1 + kGrowthPerDab * amount), 1.f);
      break;
    case Brush::Comb:
      coat.comb += (frame.flatten(direction) - coat.comb) * amount;
      break;
  }
}

}  // namespace

bool PaintTile::follow(const RestSurface& surface, std::span<const Dab> paint, std::size_t kept) {
  const std::size_t before = dabs_.size();
  dabs_.erase(std::ranges::lower_bound(dabs_, kept), dabs_.end());
  const std::size_t standing = dabs_.size();
  if (standing < before) takeBack(surface, paint);
  for (std::size_t i = kept; i < paint.size(); ++i) {
    if (reaches(paint[i], bounds_)) dabs_.push_back(static_cast<std::uint32_t>(i));
  }
  if (!bare_.empty()) replay(paint, standing, 0);
  return standing < before || standing < dabs_.size();
}

void PaintTile::takeBack(const RestSurface& surface, std::span<const Dab> paint) {
  std::erase_if(checkpoints_, [&](const Checkpoint& saved) { return saved.dabs > dabs_.size(); });
  if (checkpoints_.empty()) {
    std::ranges::transform(bare_, coats_.begin(),
                           [&](const Root& root) { return surface.unpainted(root); });
    replay(paint, 0, 0);
  } else {
    coats_ = checkpoints_.back().coats;
    replay(paint, checkpoints_.back().dabs, 0);
  }
}

void PaintTile::add(const RestSurface& surface, std::span<const Root> roots,
                    std::span<const Dab> paint) {
  const std::size_t first = bare_.size();
  bare_.insert(bare_.end(), roots.begin(), roots.end());
  positions_.resize(bare_.size());
  frames_.resize(bare_.size());
  coats_.resize(bare_.size());
  for (std::size_t i = first; i < bare_.size(); ++i) {
    positions_[i] = surface.position(SurfacePoint::of(bare_[i]));
    frames_[i] = surface.frame(SurfacePoint::of(bare_[i]));
    coats_[i] = surface.unpainted(bare_[i]);
  }
  checkpoints_.clear();
  replay(paint, 0, first);
}

// Undo goes back to the start of a stroke. A gap in the indices of the tile's dabs most likely is
// one, so a checkpoint is kept there, and otherwise at regular intervals near the end.
bool PaintTile::worthKeeping(std::size_t dabs) const {
  const std::size_t since = dabs - (checkpoints_.empty() ? 0 : checkpoints_.back().dabs);
  if (since < kFewDabs || dabs_.size() - dabs >= kCheckpoints * kDabsBetweenCheckpoints)
    return false;
  return since >= kDabsBetweenCheckpoints || dabs_[dabs] - dabs_[dabs - 1] > kFewDabs;
}

void PaintTile::replay(std::span<const Dab> paint, std::size_t firstDab, std::size_t firstRoot) {
  for (std::size_t next = firstDab; next < dabs_.size(); ++next) {
    if (firstRoot == 0 && worthKeeping(next)) {
      if (checkpoints_.size() == kCheckpoints) checkpoints_.erase(checkpoints_.begin());
      checkpoints_.push_back({next, coats_});
    }
    apply(paint[dabs_[next]], firstRoot);
  }
}

void PaintTile::apply(const Dab& dab, std::size_t firstRoot) {
  const float strength = std::clamp(dab.strength, 0.f, 1.f);
  const float perFade = 1 / (dab.radius * std::clamp(dab.falloff, 1e-6f, 1.f));
  const glm::vec3 facing = unitOr(dab.normal, glm::vec3(0)) / kFacingFade;
  const glm::vec3 direction = unitOr(dab.direction, glm::vec3(0));
  // Roots are in no order within a tile, so those in reach are gathered without a branch.
  constexpr std::size_t kBlock = 256;
  std::array<std::size_t, kBlock> reached;
  std::array<float, kBlock> squared;
  for (std::size_t first = firstRoot; first < coats_.size(); first += kBlock) {
    std::size_t count = 0;
    for (std::size_t i = first, end = std::min(first + kBlock, coats_.size()); i < end; ++i) {
      const glm::vec3 offset = positions_[i] - dab.centre;
      reached[count] = i;
      squared[count] = glm::dot(offset, offset);
      count += squared[count] < dab.radius * dab.radius ? 1 : 0;
    }
    for (std::size_t k = 0; k < count; ++k) {
      const TangentFrame& frame = frames_[reached[k]];
      const float amount = strength * eased((dab.radius - std::sqrt(squared[k])) * perFade) *
                           eased(1 + glm::dot(frame.normal, facing));
      touch(coats_[reached[k]], dab.brush, amount, frame, direction);
    }
  }
}

}  // namespace pelage
