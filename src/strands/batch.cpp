#include "strands/batch.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

void StrandBatch::reserve(std::uint32_t slots) {
  assert(slots <= glsl::kBatchSlots);
  // Even a few strands need many items when they are seen from close by.
  constexpr std::uint32_t kSpareItems = 5 * glsl::kBatchSlots / 8;
  roots_.reserve(slots);
  shapes_.reserve(slots);
  colours_.reserve(slots);
  items_.reserve(slots + kSpareItems);
  counters_.reserve(1);
}

void StrandBatch::begin(const glsl::StrandStyle& style) {
  reserve(style.slots);
  style_ = style;
  style_.spareItems = items_.size() - style.slots;
  const glsl::StrandCounters none{.groupsY = 1, .groupsZ = 1};
  counters_.write({&none, 1});
  bind();
}

void StrandBatch::bind() const {
  setUniforms(glsl::kStrandsBlock, style_);
  roots_.bind(glsl::kStrandRootBuffer);
  shapes_.bind(glsl::kStrandShapeBuffer);
  colours_.bind(glsl::kStrandColourBuffer);
  items_.bind(glsl::kStrandItemBuffer);
  counters_.bind(glsl::kStrandCounterBuffer);
}

void StrandBatch::dispatchItems() const {
  bind();
  dispatchIndirect(counters_.id(), 0);
}

void StrandBatch::drawRibbons() const {
  useProgram("strands/ribbon.vert", "strands/ribbon.frag");
  bind();
  setDrawState({});
  glDrawArrays(GL_TRIANGLE_STRIP, 0,
               static_cast<GLsizei>(style_.slots * (2 * style_.ribbonSegments + 4)));
}

float lodShareAtMost(const glsl::StrandStyle& style, float widthInPixels) {
  if (style.lodPixels == 0) return 1;
  return glm::min(
      glm::max(widthInPixels / style.lodPixels, glsl::kLodFewest) / (1 - glsl::kLodFade), 1.f);
}

std::uint32_t StrandBatch::drawn() const {
  return counters_.size() > 0 ? counters_.read()[0].drawn : 0;
}

}  // namespace pelage
