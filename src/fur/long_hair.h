#pragma once

#include "fur/coat_params.h"
#include "fur/hair/blocks.h"
#include "fur/root_store.h"
#include "gpu/texture.h"

namespace pelage {

// What a layer of long or imported strands has in place of a state for each: guides, which are
// simulated, and the guides that each strand follows. docs/hair.md describes it.
class LongHair {
 public:
  explicit LongHair(const Groom& groom);

  void reserve(std::uint32_t strands) { follows_.reserve(strands); }
  // Takes a change of the count or the paint. Guides that stay keep their motion.
  void chooseGuides(const Groom& groom, std::uint32_t strands);
  // `fur` is as it acts, and `wanted` as it was set. `reach` is that of the longest strand.
  void configure(const FurSettings& fur, const FurSettings& wanted, const CoatSite& site,
                 const Groom& groom, float reach);

  bool hasNewGuides() const { return newGuides_; }
  void markPlaced();

  // Hair that nothing has disturbed for so long that any swing has died away is not stepped. That
  // also ends the rattle of a guide that is caught on something finer than the collider.
  void wake() { calmSeconds_ = 0; }
  void passTime(float seconds) { calmSeconds_ += seconds; }
  bool asleep() const { return calmSeconds_ > sleepsAfter_; }

  // For fur/hair/follow.glsl, and for the solver's kernels.
  void bind(std::uint32_t chunk) const;
  void bindGuides() const;
  void clearVolume() { volume_.fill(0); }

  const glsl::HairParams& params() const { return params_; }
  std::uint32_t spansAStrand() const { return (params_.links * params_.piecesALink + 2) / 3; }

  static std::size_t bytesFor(const Groom& groom, std::uint32_t strands);

 private:
  void seatGuides(std::span<const std::uint32_t> ids);

  glsl::HairParams params_{};
  std::vector<std::uint32_t> ids_;      // of the guides, in order
  std::vector<std::uint32_t> entries_;  // of the guide buffer
  std::vector<glm::uvec2> leads_;       // of follows_; found only for strands that have grown
  bool newGuides_ = false;
  float grownShare_ = 1;  // of the roots, after paint
  FurSettings fur_;
  bool hasGround_ = false;
  float calmSeconds_ = 0, sleepsAfter_ = 0;
  float rootSpan_ = 0;  // the longest side of the guides' roots, in the model's units

  Buffer<glm::uvec2> curves_;
  Buffer<std::uint32_t> guides_;
  Buffer<glsl::GuideNode> nodes_;
  Buffer<std::uint32_t> volume_{std::size_t{glsl::kVolumeWords}};
  Texture links_;
  StrandArray<glm::uvec2> follows_;
};

}  // namespace pelage
