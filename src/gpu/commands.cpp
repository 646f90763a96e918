#include "gpu/commands.h"

#include <array>
#include <optional>

#include "gpu/shared.h"
#include "gpu/texture.h"
#include "gpu/uniform_ring.h"

namespace pelage {
namespace {

std::array<std::optional<UniformRing>, glsl::kUniformBindings> uniformRings;
int overlaps = 0;
Handle emptyVertexArray;
Framebuffer emptyTarget;

void setEnabled(GLenum capability, bool on) {
  (on ? glEnable : glDisable)(capability);
}

}  // namespace

void setUniformBytes(GLuint binding, const void* data, std::size_t bytes) {
  std::optional<UniformRing>& ring = uniformRings.at(binding);
  if (!ring) ring.emplace();
  ring->bind(binding, data, bytes);
}

Overlap::Overlap() {
  ++overlaps;
}

Overlap::~Overlap() {
  --overlaps;
  barrier();
}

void barrier() {
  if (overlaps > 0) return;
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                  GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT);
}

void dispatchGroups(glm::uvec3 groups) {
  glDispatchCompute(groups.x, groups.y, groups.z);
  barrier();
}

void dispatch(std::size_t items, unsigned groupSize) {
  const auto groups = static_cast<unsigned>((items + groupSize - 1) / groupSize);
  const unsigned rows = (groups + glsl::kMaxGroups - 1) / glsl::kMaxGroups;
  if (rows > 0) dispatchGroups({(groups + rows - 1) / rows, rows, 1});
}

void dispatch(glm::ivec2 items, unsigned groupSide) {
  dispatchGroups({(glm::uvec2(items) + groupSide - 1U) / groupSide, 1});
}

void dispatchIndirect(GLuint buffer, std::size_t offset) {
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer);
  glDispatchComputeIndirect(static_cast<GLintptr>(offset));
  barrier();
}

void setDrawState(const DrawState& state) {
  if (emptyVertexArray.id() == 0) {
    GLuint id = 0;
    glCreateVertexArrays(1, &id);
    emptyVertexArray = Handle(id, [](GLuint name) { glDeleteVertexArrays(1, &name); });
  }
  glBindVertexArray(emptyVertexArray.id());
  glVertexArrayElementBuffer(emptyVertexArray.id(), state.indices);
  setEnabled(GL_DEPTH_TEST, state.depth != DepthUse::None);
  glDepthMask(state.depth == DepthUse::TestAndWrite ? GL_TRUE : GL_FALSE);
  glDepthFunc(GL_GEQUAL);  // reversed depth
  setEnabled(GL_CULL_FACE, state.cullBack);
  glFrontFace(GL_CW);  // projections flip Y, so that row 0 is the top
  setEnabled(GL_BLEND, state.blend);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glDisable(GL_SCISSOR_TEST);
}

void drawTriangles(std::size_t first, std::size_t count) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
  const auto* offset = reinterpret_cast<const void*>(first * sizeof(glm::uvec3));
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, offset);
}

void runVertices(std::size_t count) {
  // A draw needs a whole framebuffer even when nothing reaches it.
  if (emptyTarget.id() == 0) emptyTarget = Framebuffer(nullptr, nullptr);
  emptyTarget.bind();
  setDrawState({.depth = DepthUse::None});
  glEnable(GL_RASTERIZER_DISCARD);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
  glDisable(GL_RASTERIZER_DISCARD);
  barrier();
}

void releaseCommandState() {
  emptyTarget = {};
  for (std::optional<UniformRing>& ring : uniformRings) ring.reset();
  emptyVertexArray = {};
}

}  // namespace pelage
