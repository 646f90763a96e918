#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bounds.h"
#include "groom/rest_surface.h"
#include "settings/paint.h"

namespace pelage {

// Some roots that lie close together, and the dabs that reach them.
class PaintTile {
 public:
  PaintTile() = default;
  explicit PaintTile(const Bounds& bounds) : bounds_(bounds) {}

  // Follows the paint, of which the first `kept` dabs are as before. False if it is not affected.
  bool follow(const RestSurface& surface, std::span<const Dab> paint, std::size_t kept);

  bool painted() const { return !dabs_.empty(); }

  // A tile needs its roots only once it is painted. These are added as they are without paint.
  void add(const RestSurface& surface, std::span<const Root> roots, std::span<const Dab> paint);

  std::size_t size() const { return bare_.size(); }
  const Root& bare(std::size_t index) const { return bare_[index]; }
  const RootPaint& coat(std::size_t index) const { return coats_[index]; }

 private:
  struct Checkpoint {
    std::size_t dabs = 0;
    std::vector<RootPaint> coats;
  };

  void takeBack(const RestSurface& surface, std::span<const Dab> paint);
  bool worthKeeping(std::size_t dabs) const;
  void replay(std::span<const Dab> paint, std::size_t firstDab, std::size_t firstRoot);
  void apply(const Dab& dab, std::size_t firstRoot);

  Bounds bounds_;
  std::vector<std::uint32_t> dabs_;  // indices into the paint
  std::vector<Root> bare_;
  std::vector<glm::vec3> positions_;
  std::vector<TangentFrame> frames_;
  std::vector<RootPaint> coats_;
  std::vector<Checkpoint> checkpoints_;  // the latest few, so that undo replays little
};

}  // namespace pelage
