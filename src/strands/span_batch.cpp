#include "strands/span_batch.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/draws.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// The number of slots changes as the camera moves, so room is made in quarters of an octave.
std::uint32_t roomFor(std::uint32_t slots) {
  const std::uint32_t step = glm::max(std::bit_floor(slots) / 4, 1U);
  return (slots + step - 1) / step * step;
}

// Even a few spans need many items when they are seen from close by, which splats never are.
std::uint32_t spareItemsFor(std::uint32_t spans, bool splats) {
  constexpr std::uint32_t kMostSpareItems = 5 * glsl::kBatchSlots / 8;
  constexpr std::uint32_t kEach = glsl::kMostPieces / 2;  // they cannot all fill the picture
  return glm::min(splats ? roomFor(spans) / 4 : spans * kEach, kMostSpareItems);
}

}  // namespace

std::size_t SpanBatch::bytesFor(std::uint32_t slots, std::uint32_t spans, bool splats) {
  return roomFor(slots) * (3 * sizeof(glm::uvec4) + sizeof(std::uint32_t)) +
         spareItemsFor(spans, splats) * sizeof(std::uint32_t);
}

void SpanBatch::begin(const glsl::SpanStyle& style, std::uint32_t spans) {
  assert(style.slots <= glsl::kBatchSlots);
  const std::uint32_t room = roomFor(style.slots);
  starts_.reserve(room);
  shapes_.reserve(room);
  colours_.reserve(std::size_t{room} * style.litParts);
  items_.reserve(room + spareItemsFor(spans, style.splats != 0));
  mostSlots_ = glm::max(mostSlots_, style.slots);
  style_ = style;
  style_.spareItems = items_.size() - style.slots;
  bind();
}

void SpanBatch::releaseExcess() {
  constexpr std::size_t kExcess = 4;  // so that zooming to and fro does not allocate each frame
  if (starts_.size() > kExcess * std::exchange(mostSlots_, 0)) {
    starts_ = {};
    shapes_ = {};
    colours_ = {};
    items_ = {};
  }
}

void SpanBatch::bind() const {
  setUniforms(glsl::kSpanStyleBlock, style_);
  starts_.bind(glsl::kSpanStartBuffer);
  shapes_.bind(glsl::kSpanShapeBuffer);
  colours_.bind(glsl::kSpanColourBuffer);
  items_.bind(glsl::kSpanItemBuffer);
  counters_->bindItem(glsl::kSpanCounterBuffer, index_);
}

void SpanBatch::dispatchItems() const {
  bind();
  dispatchIndirect(counters_->id(), index_ * sizeof(BatchCounters));
}

void SpanBatch::dispatchSlots(std::size_t threadsEach) const {
  bind();
  dispatch(threadsEach * style_.slots, glsl::kLineGroup);
}

void SpanBatch::drawRibbons() const {
  useProgram("strands/ribbon.vert", "strands/ribbon.frag");
  bind();
  setDrawState({});
  drawVertices(Primitive::TriangleStrip,
               std::size_t{style_.slots} * (2 * style_.ribbonSegments + 4));
}

std::uint32_t SpanBatch::drawn() const {
  BatchCounters counters{};
  counters_->readInto({&counters, 1}, index_);
  return (counters.drawn + style_.joints) / (style_.joints + 1);
}

}  // namespace pelage
