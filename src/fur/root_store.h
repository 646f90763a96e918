#pragma once

#include <memory>

#include "fur/strand_array.h"
#include "groom/groom.h"

namespace pelage {

// A groom's roots on the GPU, with one paint. Layers that have the same roots share one.
class RootStore {
 public:
  explicit RootStore(std::shared_ptr<Groom> groom);

  // Scatters and uploads roots until there are `strands`.
  void reserve(std::uint32_t strands);
  void trim(std::uint32_t strands) { roots_.trim(strands); }
  void setPaint(std::span<const Dab> paint);

  // Rises whenever the paint changes.
  std::uint64_t revision() const { return revision_; }
  // The last revision that may have changed which roots grow.
  std::uint64_t growthRevision() const { return growthRevision_; }
  // The most that paint has multiplied a strand's length by.
  float mostLengthening() const;
  // The most that it has added to fur.curl.
  float mostCurl() const;
  bool styled() const { return roots_.planes() > 1; }
  // As Groom::vertexCover, with this paint.
  std::span<const float> vertexCover() const { return cover_; }
  std::span<const glm::vec4> vertexDye() const { return dye_; }
  const Groom& groom() const { return *groom_; }
  // The same, with this paint on it, whatever another stage has given it since.
  const Groom& paintedGroom();

  void bind(std::uint32_t chunk) const;

 private:
  void upload(SlotRange range);

  std::shared_ptr<Groom> groom_;  // other stages may share it, with other paint
  std::vector<Dab> paint_;
  std::uint64_t groomRevision_;  // when it last had this paint
  std::uint64_t revision_ = 0, growthRevision_ = 0;
  std::vector<float> cover_;
  std::vector<glm::vec4> dye_;
  PaintExtremes extremes_;
  StrandArray<Root> roots_;  // and their styles, as a second plane
};

}  // namespace pelage
