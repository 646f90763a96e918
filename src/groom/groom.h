#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "groom/paint_sample.h"
#include "groom/root.h"
#include "model/model.h"
#include "settings/fur_settings.h"
#include "settings/model_settings.h"
#include "settings/paint.h"

namespace pelage {

class BoundCurves;

struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// The most that paint has done to any root.
struct PaintExtremes {
  float length = 0;  // times fur.length
  float curl = 0;    // 0 to 1
};

// The roots of one coat: a fixed, endless sequence, of which paint only accepts or rejects.
class Groom {
 public:
  // Reads the maps and any curves, and weighs the surface; takes time in proportion to the
  // triangles. `image`, if any, takes the place of the model's base colour.
  Groom(const std::shared_ptr<const Model>& model, const GroomSettings& settings, UpAxis up,
        std::shared_ptr<const Image> image = nullptr);
  // The copy has the same roots and paint, and can then be painted apart.
  Groom(const Groom& other);
  ~Groom();
  Groom& operator=(const Groom&) = delete;

  // Scatters whole pages until there are at least `strands` roots. Earlier roots stay.
  void reserve(std::uint32_t strands);

  // Makes `paint` the whole of the paint, and returns the slots that may have changed. Dabs added
  // to or taken from the end cost only the patches that they touch. No range spans two pages.
  std::vector<SlotRange> setPaint(std::span<const Dab> paint);

  std::span<const Dab> paint() const;
  // Rises whenever the paint changes.
  std::uint64_t paintRevision() const;

  // Pages scattered so far, and the kPageSlots roots of one.
  std::uint32_t pageCount() const;
  std::span<const Root> page(std::uint32_t index) const;
  const Root& root(std::uint32_t id) const;
  // Whether the paint needs a RootStyle for each root, and if so, those of a page.
  bool styled() const;
  std::span<const RootStyle> stylePage(std::uint32_t index) const;
  PaintExtremes paintExtremes() const;

  // The mean of what a dab would touch, were `paint` the paint. It is the same at any count.
  CoatSample meanUnder(const Dab& dab, std::span<const Dab> paint) const;
  const RestSurface& surface() const;

  // The most strands there can be: 0 under an all-black mask, one a vertex with that method.
  std::uint32_t limit() const;

  // Null unless its strands are a file's curves.
  const BoundCurves* curves() const;
  // How many strands a layer has that asks for `count`: curves take no notice of that.
  int strandsOf(int count) const { return curves() != nullptr ? static_cast<int>(limit()) : count; }
  // Simulated, of each strand.
  int points() const;
  // Whether its strands follow guides, and are not fur that is simulated one by one.
  bool isLong() const;

  // The area that grows fur, weighed by density, in the model's units squared.
  float area() const;

  // The share of the furred parts' area that grows nothing, since it is buried or covered.
  float occludedShare() const;

  // For each of the model's parts, whether it grows fur.
  const std::vector<bool>& furredParts() const;

  // For each vertex, how much coat is over it from 0 to 1, with maps, fur.fit and paint.
  std::span<const float> vertexCover() const;
  // And the colour that is painted on that, in sRGB and premultiplied. Empty unless it is styled.
  std::span<const glm::vec4> vertexDye() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
