#include "gpu/commands.h"

#include <algorithm>

#include "gpu/buffer.h"
#include "gpu/gpu.h"

namespace pelage {
namespace {

void setEnabled(GLenum capability, bool on) {
  (on ? glEnable : glDisable)(capability);
}

}  // namespace

void setUniformBytes(GLuint binding, const void* data, std::size_t bytes) {
  constexpr std::size_t kBlocksInFlight = std::size_t{128} << 10U;  // bytes
  auto& [ring, held] = Gpu::current().uniformBindings.at(binding);
  const std::string_view wanted(static_cast<const char*>(data), bytes);
  if (held == wanted) return;
  if (!ring) ring.emplace(kBlocksInFlight);
  glBindBufferRange(GL_UNIFORM_BUFFER, binding, ring->id(), ring->push(data, bytes),
                    static_cast<GLsizeiptr>(bytes));
  held = wanted;
}

// Not glBufferSubData: NVIDIA's driver can let that overtake a shader that has yet to read the
// old contents as a storage block.
void upload(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes) {
  constexpr std::size_t kPiece = std::size_t{4} << 20U;
  std::optional<Ring>& ring = Gpu::current().uploadRing;
  if (!ring) ring.emplace(kPiece);
  for (std::size_t done = 0; done < bytes.size(); done += kPiece) {
    const std::size_t size = std::min(kPiece, bytes.size() - done);
    copyBuffer(ring->id(), ring->push(&bytes[done], size), buffer, offset + done, size);
  }
}

Overlap::Overlap() {
  ++Gpu::current().overlaps;
}

Overlap::~Overlap() {
  --Gpu::current().overlaps;
  barrier();
}

void barrier() {
  if (Gpu::current().overlaps > 0) return;
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                  GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT);
}

void dispatchGroups(glm::uvec3 groups) {
  glDispatchCompute(groups.x, groups.y, groups.z);
  barrier();
  Gpu::current().countWork();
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
  Gpu::current().countWork();
}

void setDrawState(const DrawState& state) {
  Gpu::current().countWork();
  Handle& emptyVertexArray = Gpu::current().emptyVertexArray;
  if (emptyVertexArray.id() == 0) {
    GLuint id = 0;
    glGenVertexArrays(1, &id);
    emptyVertexArray = Handle(id, [](GLuint name) { glDeleteVertexArrays(1, &name); });
  }
  glBindVertexArray(emptyVertexArray.id());
  // Not glVertexArrayElementBuffer, which is unreliable on Intel's Windows drivers.
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, state.indices);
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
  Framebuffer& emptyTarget = Gpu::current().emptyTarget;
  if (emptyTarget.id() == 0) emptyTarget = Framebuffer(nullptr, nullptr);
  emptyTarget.bind();
  setDrawState({.depth = DepthUse::None});
  glEnable(GL_RASTERIZER_DISCARD);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
  glDisable(GL_RASTERIZER_DISCARD);
  barrier();
}

}  // namespace pelage
