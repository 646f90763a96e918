#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/bounds.h"
#include "groom/brushes.h"
#include "groom/rest_surface.h"

namespace pelage {

// Indices into the paint, in order.
using DabIndices = std::vector<std::uint32_t>;

// The dabs for fur, from `first` on, that reach into a box.
DabIndices dabsReaching(const Bounds& bounds, std::span<const Dab> paint, std::size_t first = 0);

// Some roots that lie close together, and the dabs that reach them.
class PaintTile {
 public:
  PaintTile() = default;
  explicit PaintTile(const Bounds& bounds) : bounds_(bounds) {}

  // Follows the paint, of which the first `kept` dabs are as before. Those of the others that reach
  // it are among `nearby`. False if it is not affected.
  bool follow(std::span<const Dab> paint, std::size_t kept, const DabIndices& nearby);

  bool painted() const { return !dabs_.empty(); }
  const Bounds& bounds() const { return bounds_; }

  // A tile needs its roots only once it is painted. These are added as they are without paint.
  void add(const RestSurface& surface, std::span<const Root> roots, std::span<const Dab> paint);

  std::size_t size() const { return bare_.size(); }
  const Root& bare(std::size_t index) const { return bare_[index]; }
  RootPaint coat(std::size_t index) const;
  StylePaint style(std::size_t index) const;

 private:
  struct Checkpoint {
    std::size_t dabs = 0;
    PaintChannels painted;
  };

  void takeBack(std::span<const Dab> paint);
  bool worthKeeping(std::size_t dabs) const;
  void replay(std::span<const Dab> paint, std::size_t firstDab, std::size_t firstRoot);

  Bounds bounds_;
  DabIndices dabs_;
  std::vector<Root> bare_;
  RootPlaces places_;
  PaintChannels unpainted_, painted_;
  std::vector<Checkpoint> checkpoints_;  // the latest few, so that undo replays little
};

// Has each tile follow the paint, on all cores, and calls `affected` with the index of each that
// is. It is quickest where neighbours in the list are neighbours in space.
void followPaint(std::span<PaintTile> tiles, std::span<const Dab> paint, std::size_t kept,
                 const std::function<void(std::size_t)>& affected);

}  // namespace pelage
