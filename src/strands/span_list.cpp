#include "strands/span_list.h"

#include <algorithm>

namespace pelage {

void SpanList::begin(const SpanOptions& options) {
  options_ = options;
  used_ = 0;
  reach_ = 0;
  dense_ = false;
  area_ = {};
  for (Buffer<BatchCounters>& counters : counters_) counters.fill(0);
}

glsl::SpanStyle SpanList::style() const {
  return {.opacity = 1,
          .cull = options_.cull ? 1U : 0U,
          .occlude = options_.occluders != nullptr ? 1U : 0U,
          .rasterised = options_.rasterised ? 1U : 0U,
          .litParts = 1};
}

void SpanList::add(const glsl::SpanStyle& style, std::uint32_t spans, float length) {
  constexpr float kSlant = 2;  // a ray at 60 degrees to the normal
  constexpr std::size_t kCountersABuffer = 256;
  if (used_ == counters_.size() * kCountersABuffer)
    counters_.emplace_back(kCountersABuffer).fill(0);
  if (used_ == batches_.size()) batches_.emplace_back(counters_.back(), used_ % kCountersABuffer);
  batches_[used_].begin(style, spans);
  ++used_;
  if (options_.occluders != nullptr) options_.occluders->bind();
  reach_ = glm::max(reach_, kSlant * length);
}

bool SpanList::smoothed() const {
  return std::ranges::any_of(batches(),
                             [](const SpanBatch& batch) { return batch.style().smoothing > 0; });
}

void SpanList::releaseExcess() {
  for (SpanBatch& batch : batches_) batch.releaseExcess();
}

}  // namespace pelage
