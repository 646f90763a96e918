#pragma once

#include <memory>

#include "body/distance_field.h"
#include "body/posed_buffers.h"
#include "fur/coat_params.h"
#include "fur/long_hair.h"
#include "fur/root_store.h"

namespace pelage {

// Which of a layer's strands the solver must put at rest before it can move them.
struct Unsettled {
  std::uint32_t from = 0;  // this id and all after it
  bool repainted = false;  // those that paint has grown back
  bool snapped = false;    // those whose skin a snap of the pose has turned
};

// One layer of fur on one mesh: its settings and the state of its strands, which is 24 bytes each
// or else LongHair.
// fur/solver.h moves them, fur/spans.h draws them and fur/readback.h reads them.
class FurLayer {
 public:
  explicit FurLayer(std::shared_ptr<RootStore> roots);

  // Allocates all that configure() will need, and changes nothing that shows.
  void reserve(const FurSettings& fur, float detail);
  // Only the share `detail` of the strands exist, wider to match.
  void configure(const FurSettings& fur, const CoatSite& site, float detail);

  // Keeps a state for as many of the first strands as a picture can show, which has at most that
  // many pixels to a metre on the layer. The rest sleep: they are not stored, moved or read.
  void wakeFor(float pixelsPerMetre);
  std::uint32_t awake() const { return awake_; }
  // Whether it is worth keeping them out of anything but their own triangle and the ground.
  bool needsFields() const { return fur_.collide && showsContact_; }

  void unsettleAll() { unsettled_.from = 0; }
  void noteSnap() { unsettled_.snapped = true; }
  const Unsettled& unsettled() const { return unsettled_; }
  bool needsSettling() const;
  void markSettled() { unsettled_ = {awake_}; }

  // Runs `work(pass)` for each chunk that holds some of the strands from `first` up to `end`, with
  // all that fur/follicle.glsl reads bound. It fills in the pass's range.
  template <class Work>
  void forChunks(const PosedBuffers& mesh, std::uint32_t first, std::uint32_t end,
                 glsl::CoatPass pass, Work work) const {
    mesh.bind();
    bindParams();
    for (std::uint32_t chunk = first / kChunkStrands; first < end && chunk * kChunkStrands < end;
         ++chunk) {
      bindChunk(chunk, first, end, pass);
      work(pass);
    }
  }
  void bindParams() const;

  std::uint32_t strands() const { return strands_; }
  // With the width that the detail gives, and what a file of curves says: see withCurves().
  const FurSettings& settings() const { return fur_; }
  // How far, in metres, a strand can reach from its root. Without paint, it stands out from the
  // body's box by no more than the second.
  float reach() const { return reach_; }
  float unpaintedReach() const { return unpaintedReach_; }
  // With the longest clump, gathered the farthest, and the wildest flyaway: see follicle.glsl.
  float wildestReach() const;
  // Null if its strands are grown, with four points.
  LongHair* hair() { return hair_.get(); }
  const LongHair* hair() const { return hair_.get(); }
  const glsl::CoatParams& params() const { return params_; }
  const std::shared_ptr<RootStore>& roots() const { return roots_; }

  static constexpr std::size_t kBytesAStrand = sizeof(glm::uvec4) + sizeof(glm::uvec2);

 private:
  std::uint32_t strandsFor(const FurSettings& fur, float detail) const;
  void measureReach(const FurSettings& fur, const CoatSite& site);
  void bindChunk(std::uint32_t chunk, std::uint32_t first, std::uint32_t end,
                 glsl::CoatPass& pass) const;

  std::shared_ptr<RootStore> roots_;
  std::uint64_t rootsRevision_ = 0;
  StrandArray<glm::uvec4> directions_;
  StrandArray<glm::uvec2> swings_;
  std::unique_ptr<LongHair> hair_;

  FurSettings fur_;
  glsl::CoatParams params_{};
  std::uint32_t strands_ = 0, awake_ = 0;
  bool showsContact_ = true;
  float reach_ = 0, unpaintedReach_ = 0;
  Unsettled unsettled_;
};

// Threads for one pass of strandOfThread().
inline std::uint32_t threadsFor(const glsl::CoatPass& pass) {
  return pass.ranks * kPatches;
}

// A layer at the moment being shown, which is `lagSteps` before the last step.
struct PosedLayer {
  const FurLayer& layer;
  PosedBuffers mesh;
  float lagSteps = 0;
  Colliders colliders;  // as they are at the last step: long strands are kept out of them
};

}  // namespace pelage
