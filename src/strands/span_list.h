#pragma once

#include <deque>
#include <vector>

#include "render/views.h"
#include "strands/depth_pyramid.h"
#include "strands/span_batch.h"

namespace pelage {

// How the spans of one view are to be drawn.
struct SpanOptions {
  bool rasterised = true;  // in compute, and not as ribbons
  bool cull = true;
  const DepthPyramid* occluders = nullptr;
  bool mayThin = true;         // by level of detail
  bool supersampled = false;   // it is one of several shifted exposures, whose mean is smooth
  std::uint32_t fineness = 1;  // times as many segments, for ribbons that choose their own number
};

// The spans of one view, from every layer of fur and the meadow. Its batches serve view after view.
class SpanList {
 public:
  void begin(const SpanOptions& options);
  const SpanOptions& options() const { return options_; }
  // What the options mean for a batch. Each producer fills in the rest.
  glsl::SpanStyle style() const;

  // Binds an empty batch for a kernel to fill, with at most `spans` of strands `length` metres
  // long.
  void add(const glsl::SpanStyle& style, std::uint32_t spans, float length);
  // The pixels that a producer's spans may touch in a camera's view.
  void cover(const PixelArea& area) { area_.add(area); }
  // One producer has so many that it pays to look for those that others hide.
  void markDense() { dense_ = true; }

  std::span<const SpanBatch> batches() const { return std::span(batches_).first(used_); }
  bool dense() const { return dense_; }
  bool smoothed() const;
  const PixelArea& area() const { return area_; }
  // 1 over the deepest that strands lie before the surface that they grow on, along a slanting ray.
  float perReach() const { return 1 / glm::max(reach_, 1e-5f); }

  // After a picture: frees what none of its views needed. Batches keep their counts.
  void releaseExcess();

 private:
  SpanOptions options_;
  std::deque<Buffer<BatchCounters>> counters_;
  std::vector<SpanBatch> batches_;
  std::size_t used_ = 0;
  float reach_ = 0;  // m
  bool dense_ = false;
  PixelArea area_;
};

}  // namespace pelage
