#pragma once

#include <optional>

#include "body/collider.h"
#include "body/surface.h"
#include "fur/coat_params.h"
#include "fur/coat_store.h"
#include "fur/strand_data.h"
#include "settings/render_settings.h"
#include "strands/batch.h"

namespace pelage {

// The fur on one body. It follows the body as it was last captured, and feels the wind that is
// bound.
class Coat {
 public:
  explicit Coat(std::shared_ptr<Groom> groom) : store_(std::move(groom)) {}

  // Allocates all that configure() will need, and changes nothing that shows.
  void reserve(const Model& model, const FurSettings& fur, float detail);
  // Only the share `detail` of the strands exist, wider to match.
  void configure(const FurSettings& fur, const CoatSite& site, float detail);
  // Returns whether that changed anything.
  bool setPaint(std::span<const Dab> paint) { return store_.setPaint(paint); }

  // The body has a new shape, which `bounds` holds.
  void feel(const Body& body, const Bounds& bounds);
  // It has only moved rigidly since then.
  void follow(const glm::mat4& feltFromStage);
  void step(const Body& body, float seconds) const;  // new strands must have been settled
  // Every strand comes to rest; or only those that configure() has added.
  void settle(const Body& body, float stepSeconds);
  void settleNew(const Body& body, float stepSeconds);

  // These add strands for the current view, as they were `lag` steps before the last.
  // `pixelsPerMetre` is the most that there are anywhere on the body.
  void emit(const Body& body, float lag, float pixelsPerMetre, StrandList& list);
  void light() const;  // those that emit() has added
  void emitShadow(const Body& body, float lag, StrandList& list);
  // One of the views that show how it works, as points and lines.
  void drawMarks(const Body& body, float lag, FurView view) const;

  std::uint32_t strands() const { return strands_; }
  bool hasNewStrands() const { return settled_ < strands_; }
  // Paint can make a strand twice as long.
  float mostLengthening() const { return store_.painted() ? 2.f : 1.f; }
  Undercoat undercoat() const;
  const Groom& groom() const { return store_.groom(); }

  // These wait for the GPU.
  StrandData read(const Body& body, float lag, const StrandQuery& query) const;
  std::uint64_t drawn() const;

 private:
  std::uint32_t strandsFor(const FurSettings& fur, float detail) const;
  void bind(const Body& body) const;
  void solve(std::string_view kernel, const Body& body, std::uint32_t first, float seconds) const;
  glsl::StrandStyle styleIn(const StrandList& list) const;

  CoatStore store_;
  std::optional<Collider> collider_;
  std::vector<StrandBatch> batches_;
  std::size_t batchesUsed_ = 0;
  StrandBatch shadowBatch_;

  FurSettings fur_;
  float detail_ = 1;
  glsl::CoatParams params_{};
  std::uint32_t strands_ = 0;
  std::uint32_t settled_ = 0;  // strands that have a state
};

}  // namespace pelage
