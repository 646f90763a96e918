#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "groom/root.h"
#include "model/model.h"
#include "settings/fur_settings.h"
#include "settings/model_settings.h"
#include "settings/paint.h"

namespace pelage {

struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// The roots of one coat: a fixed, endless sequence, of which paint only accepts or rejects.
class Groom {
 public:
  // Reads the maps and weighs the surface; takes time in proportion to the triangles.
  // `image`, if any, takes the place of the model's base colour.
  Groom(std::shared_ptr<const Model> model, const GroomSettings& settings, UpAxis up,
        std::shared_ptr<const Image> image = nullptr);
  ~Groom();
  Groom(const Groom&) = delete;
  Groom& operator=(const Groom&) = delete;

  // Scatters whole layers until there are at least `strands` roots. Earlier roots stay.
  void reserve(std::uint32_t strands);

  // Makes `paint` the whole of the paint, and returns the slots that may have changed. Dabs added
  // to or taken from the end cost only the patches that they touch. No range spans two layers.
  std::vector<SlotRange> setPaint(std::span<const Dab> paint);

  // Rises whenever the paint changes.
  std::uint64_t paintRevision() const;

  // Layers scattered so far, and the kLayerSlots roots of one.
  std::uint32_t layerCount() const;
  std::span<const Root> layer(std::uint32_t index) const;

  // The most strands there can be: 0 under an all-black mask, one a vertex with that method.
  std::uint32_t limit() const;

  // The area that grows fur, weighed by density, in the model's units squared.
  float area() const;

  // For each of the model's parts, whether it grows fur.
  const std::vector<bool>& furredParts() const;

  // For each vertex, how much coat is over it from 0 to 1, with maps, fur.fit and paint.
  std::span<const float> vertexCover() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
