#pragma once

#include <glm/glm.hpp>

#include "core/image.h"
#include "gpu/handle.h"

namespace pelage {

// A 2D, multisample or 3D texture: filtered linearly and clamped, until told otherwise.
// Row 0 is the top of every picture.
class Texture {
 public:
  Texture() = default;
  Texture(GLenum format, glm::ivec2 size, int levels = 1);
  // With mipmaps, repeating. `format` is GL_SRGB8_ALPHA8 for colours and GL_RGBA8 for data.
  Texture(GLenum format, const Image& image);
  static Texture multisample(GLenum format, glm::ivec2 size, int samples);
  // It starts at zero. Where only part is in use, the filter gives the rest no weight,
  // but a NaN left there would still spread.
  static Texture volume(GLenum format, glm::ivec3 size, int levels = 1);
  // The first level of a 2D texture again, with sampling parameters of its own.
  Texture view() const;

  GLuint id() const { return handle_.id(); }
  glm::ivec2 size() const { return size_; }
  glm::ivec3 extent() const { return size_; }

  void set(GLenum parameter, GLint value) const { glTextureParameteri(id(), parameter, value); }
  void bind(GLuint unit) const { glBindTextureUnit(unit, id()); }
  void bindImage(GLuint unit, int level = 0) const;
  void write(int level, GLenum channels, GLenum type, const void* texels) const;  // whole
  void clear(glm::vec4 value) const;
  void clearIntegers() const;  // to 0
  void generateMipmaps() const { glGenerateTextureMipmap(id()); }

  // These wait for the GPU, or throw GpuLost.
  Image read() const;
  ImageOf<float> readFloat() const;

 private:
  Texture(GLenum target, GLenum format, glm::ivec3 size, int levels, int samples);

  Handle handle_;
  GLenum format_ = 0;
  glm::ivec3 size_{0};
};

// How many levels a whole chain of mipmaps has.
int levelsFor(glm::ivec2 size);

class Framebuffer {
 public:
  Framebuffer() = default;
  // Either may be null. With neither, nothing is stored.
  Framebuffer(const Texture* colour, const Texture* depth);

  // Draws go here, over the whole of it.
  void bind() const;
  // Binds it. Depth is reversed, so it clears to 0: infinitely far.
  void clearDepth() const { clearDepth({0, 0}, size_); }
  // The same for the pixels from `first` up to `end`.
  void clearDepth(glm::ivec2 first, glm::ivec2 end) const;
  GLuint id() const { return handle_.id(); }

 private:
  Handle handle_;
  glm::ivec2 size_{1};
};

}  // namespace pelage
