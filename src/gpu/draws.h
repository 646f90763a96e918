#pragma once

#include <cstddef>

#include "gpu/gl.h"

namespace pelage {

enum class Primitive : GLenum {
  Points = GL_POINTS,
  Lines = GL_LINES,
  Triangles = GL_TRIANGLES,
  TriangleStrip = GL_TRIANGLE_STRIP
};

// Draws with the current program and draw state. The vertex shader fetches its own vertices.
inline void drawVertices(Primitive primitive, std::size_t count) {
  glDrawArrays(static_cast<GLenum>(primitive), 0, static_cast<GLsizei>(count));
}

// The same for each of `draws` commands that a kernel has written into `buffer`.
inline void drawVerticesIndirect(Primitive primitive, GLuint buffer, std::size_t draws) {
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
  glMultiDrawArraysIndirect(static_cast<GLenum>(primitive), nullptr, static_cast<GLsizei>(draws),
                            0);
}

}  // namespace pelage
