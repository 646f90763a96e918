#include "groom/paint_tile.h"

#include <algorithm>

#include "core/parallel.h"

namespace pelage {

namespace {

constexpr std::size_t kDabsBetweenCheckpoints = 48;  // the most that one undo replays
constexpr std::size_t kCheckpoints = 3;              // each is a copy of the tile's paint
constexpr std::size_t kFewDabs = 4;                  // cheaper to replay than to save

bool reaches(const Dab& dab, const Bounds& bounds) {
  const glm::vec3 gap = dab.centre - glm::clamp(dab.centre, bounds.min, bounds.max);
  return glm::dot(gap, gap) < dab.radius * dab.radius;
}

}  // namespace

DabIndices dabsReaching(const Bounds& bounds, std::span<const Dab> paint, std::size_t first) {
  DabIndices found;
  for (std::size_t i = first; i < paint.size() && !bounds.empty(); ++i) {
    if (paint[i].brush != Brush::Pin && reaches(paint[i], bounds)) {
      found.push_back(static_cast<std::uint32_t>(i));
    }
  }
  return found;
}

bool PaintTile::follow(std::span<const Dab> paint, std::size_t kept, const DabIndices& nearby) {
  if (bounds_.empty()) return false;
  const std::size_t before = dabs_.size();
  dabs_.erase(std::ranges::lower_bound(dabs_, kept), dabs_.end());
  const std::size_t standing = dabs_.size();
  if (standing < before) takeBack(paint);
  for (const std::uint32_t i : nearby) {
    if (reaches(paint[i], bounds_)) dabs_.push_back(i);
  }
  if (!bare_.empty()) replay(paint, standing, 0);
  return standing < before || standing < dabs_.size();
}

void PaintTile::takeBack(std::span<const Dab> paint) {
  std::erase_if(checkpoints_, [&](const Checkpoint& saved) { return saved.dabs > dabs_.size(); });
  painted_ = checkpoints_.empty() ? unpainted_ : checkpoints_.back().painted;
  replay(paint, checkpoints_.empty() ? 0 : checkpoints_.back().dabs, 0);
}

void PaintTile::add(const RestSurface& surface, std::span<const Root> roots,
                    std::span<const Dab> paint) {
  const std::size_t first = bare_.size();
  bare_.insert(bare_.end(), roots.begin(), roots.end());
  for (RootPlaces::Vectors* vectors : {&places_.positions, &places_.normals, &places_.tangents}) {
    for (std::vector<float>& axis : *vectors) axis.resize(size());
  }
  for (std::size_t channel = 0; channel < kPaintChannels; ++channel) {
    if (channel < kPuff) unpainted_[channel].resize(size());
    if (channel < kPuff || !painted_[channel].empty()) painted_[channel].resize(size());
  }
  for (std::size_t i = first; i < size(); ++i) {
    const glm::vec3 position = surface.position(SurfacePoint::of(bare_[i]));
    const TangentFrame frame = surface.frame(SurfacePoint::of(bare_[i]));
    for (int axis = 0; axis < 3; ++axis) {
      places_.positions[axis][i] = position[axis];
      places_.normals[axis][i] = frame.normal[axis];
      places_.tangents[axis][i] = frame.x[axis];
    }
    const RootPaint coat = surface.unpainted(bare_[i]);
    const std::array<float, kPuff> values{coat.cover, coat.length, coat.grown, coat.comb.x,
                                          coat.comb.y};
    for (std::size_t channel = 0; channel < kPuff; ++channel) {
      painted_[channel][i] = unpainted_[channel][i] = values[channel];
    }
  }
  checkpoints_.clear();
  replay(paint, 0, first);
}

RootPaint PaintTile::coat(std::size_t index) const {
  const auto at = [&](PaintChannel channel) { return painted_[channel][index]; };
  const glm::vec2 comb(at(kCombX), at(kCombY));
  constexpr float kRounding = 1.001f;  // only roughening takes a comb further
  return {at(kCover), at(kLength), at(kGrown),
          glm::dot(comb, comb) > kRounding ? glm::normalize(comb) : comb};
}

StylePaint PaintTile::style(std::size_t index) const {
  const auto at = [&](PaintChannel channel) {
    return painted_[channel].empty() ? 0 : painted_[channel][index];
  };
  return {{at(kPuff), at(kClump), at(kCurl)},
          at(kTrim),
          {at(kRed), at(kGreen), at(kBlue), at(kOpacity)},
          {at(kMiddleX), at(kMiddleY), at(kMiddleZ)},
          {at(kTipX), at(kTipY), at(kTipZ)}};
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
      // The oldest one's memory is used again.
      if (checkpoints_.size() < kCheckpoints) checkpoints_.emplace(checkpoints_.begin());
      std::rotate(checkpoints_.begin(), checkpoints_.begin() + 1, checkpoints_.end());
      checkpoints_.back().dabs = next;
      checkpoints_.back().painted = painted_;
    }
    applyDab(paint[dabs_[next]], places_, unpainted_, painted_, firstRoot);
  }
}

void followPaint(std::span<PaintTile> tiles, std::span<const Dab> paint, std::size_t kept,
                 const std::function<void(std::size_t)>& affected) {
  // Dabs are sifted for a group of tiles first.
  constexpr std::size_t kTilesAGroup = 32;
  constexpr std::size_t kTestsATask = 20'000;
  constexpr std::size_t kTilesATask = 4;
  std::vector<DabIndices> nearby((tiles.size() + kTilesAGroup - 1) / kTilesAGroup);
  const auto sift = [&](std::size_t group) {
    Bounds bounds;
    const std::size_t end = std::min((group + 1) * kTilesAGroup, tiles.size());
    for (std::size_t i = group * kTilesAGroup; i < end; ++i) bounds.add(tiles[i].bounds());
    nearby[group] = dabsReaching(bounds, paint, kept);
  };
  parallelFor(nearby.size(), sift, 1 + kTestsATask / (1 + paint.size() - kept));
  const auto follow = [&](std::size_t i) {
    if (tiles[i].follow(paint, kept, nearby[i / kTilesAGroup])) affected(i);
  };
  parallelFor(tiles.size(), follow, kTilesATask);
}

}  // namespace pelage
