#pragma once

#include <cstddef>
#include <glm/glm.hpp>
#include <span>

#include "gpu/gl.h"

namespace pelage {

// Fills and binds the uniform block at `binding`. Earlier commands keep what they were given.
void setUniformBytes(GLuint binding, const void* data, std::size_t bytes);
template <class Block>
void setUniforms(GLuint binding, const Block& block) {
  static_assert(sizeof(Block) % 16 == 0, "pad the block to std140's 16 bytes");
  setUniformBytes(binding, &block, sizeof(Block));
}

// Writes into a buffer, in order with the commands before and after.
void upload(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes);

// These run the current kernel; later commands see what it wrote.
// One thread an item, in groups of `groupSize`. The kernel finds its item with threadIndex().
void dispatch(std::size_t items, unsigned groupSize);
void dispatch(glm::ivec2 items, unsigned groupSide);
void dispatchGroups(glm::uvec3 groups);
void dispatchIndirect(GLuint buffer, std::size_t offset);

// Later commands see what shaders have written to buffers and images.
void barrier();

// While one lives, kernels do not wait for each other, so they must be independent.
class Overlap {
 public:
  Overlap();
  ~Overlap();
  Overlap(const Overlap&) = delete;
  Overlap& operator=(const Overlap&) = delete;
};

enum class DepthUse { None, Test, TestAndWrite };
struct DrawState {
  DepthUse depth = DepthUse::TestAndWrite;
  bool cullBack = false;
  bool blend = false;  // premultiplied alpha
  bool wireframe = false;
  GLuint indices = 0;  // a buffer of 32-bit indices
};
// Sets all the state that a draw depends on. Vertex shaders fetch their own vertices.
void setDrawState(const DrawState& state);

// Draws `count` triangles of the index buffer.
void drawTriangles(std::size_t first, std::size_t count);

// Runs the current vertex shader once for each of `count` vertices, for what it stores.
void runVertices(std::size_t count);

}  // namespace pelage
