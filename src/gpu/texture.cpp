#include "gpu/texture.h"

#include <bit>

#include "core/error.h"
#include "gpu/sync.h"

namespace pelage {
namespace {

std::size_t bytesPerTexel(GLenum format) {
  switch (format) {
    case GL_R8:
      return 1;
    case GL_R16F:
    case GL_RG8:
    case GL_DEPTH_COMPONENT16:
      return 2;
    case GL_RGBA16F:
    case GL_RGBA16:
    case GL_RG32F:
    case GL_RG32UI:
      return 8;
    case GL_RGBA32F:
    case GL_RGBA32UI:
      return 16;
    default:
      return 4;
  }
}

template <class Channel>
ImageOf<Channel> readTexture(const Texture& texture, GLenum type) {
  ImageOf<Channel> image{texture.size()};
  image.pixels.resize(static_cast<std::size_t>(image.size.x) * image.size.y);
  waitForGpu();
  glGetTextureImage(texture.id(), 0, GL_RGBA, type,
                    static_cast<GLsizei>(image.pixels.size() * sizeof(image.pixels[0])),
                    image.pixels.data());
  throwIfGpuLost();
  return image;
}

}  // namespace

Texture::Texture(GLenum target, GLenum format, glm::ivec3 size, int levels, int samples)
    : format_(format), size_(size) {
  if (glm::max(size.x, size.y) > device().maxTextureSize) {
    fail("{}x{} is larger than the {} pixels a side that {} allows: use a smaller size", size.x,
         size.y, device().maxTextureSize, device().renderer);
  }
  std::size_t bytes = bytesPerTexel(format) * size.x * size.y * size.z * samples;
  if (levels > 1) bytes += bytes / 3;
  GLuint id = 0;
  glCreateTextures(target, 1, &id);
  handle_ = Handle(
      id, [](GLuint name) { glDeleteTextures(1, &name); }, bytes);
  if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    glTextureStorage2DMultisample(id, samples, format, size.x, size.y, GL_TRUE);
  } else {
    if (target == GL_TEXTURE_3D) {
      glTextureStorage3D(id, levels, format, size.x, size.y, size.z);
    } else {
      glTextureStorage2D(id, levels, format, size.x, size.y);
    }
    set(GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    if (format == GL_RG32UI || format == GL_R32UI) {  // integers cannot be filtered
      set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
      set(axis, GL_CLAMP_TO_EDGE);
    }
  }
  checkAllocation(bytes);
}

Texture::Texture(GLenum format, glm::ivec2 size, int levels)
    : Texture(GL_TEXTURE_2D, format, glm::ivec3(size, 1), levels, 1) {}

Texture::Texture(GLenum format, const Image& image)
    : Texture(format, image.size, levelsFor(image.size)) {
  glTextureSubImage2D(id(), 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE,
                      image.pixels.data());
  glGenerateTextureMipmap(id());
  set(GL_TEXTURE_WRAP_S, GL_REPEAT);
  set(GL_TEXTURE_WRAP_T, GL_REPEAT);
  // llvmpipe's anisotropic filter is many times slower than the rest of a frame.
  if (GLAD_GL_VERSION_4_6 != 0 && !device().software) set(GL_TEXTURE_MAX_ANISOTROPY, 8);
}

Texture Texture::multisample(GLenum format, glm::ivec2 size, int samples) {
  return {GL_TEXTURE_2D_MULTISAMPLE, format, glm::ivec3(size, 1), 1, samples};
}

Texture Texture::volume(GLenum format, glm::ivec3 size, int levels) {
  Texture texture(GL_TEXTURE_3D, format, size, levels, 1);
  for (int level = 0; level < levels; ++level)
    glClearTexImage(texture.id(), level, GL_RGBA, GL_FLOAT, nullptr);
  return texture;
}

Texture Texture::view() const {
  GLuint name = 0;
  glGenTextures(1, &name);  // a view needs a name that has no target yet
  glTextureView(name, GL_TEXTURE_2D, id(), format_, 0, 1, 0, 1);
  Texture view;
  view.handle_ = Handle(name, [](GLuint its) { glDeleteTextures(1, &its); });
  view.format_ = format_;
  view.size_ = size_;
  return view;
}

void Texture::write(int level, GLenum channels, GLenum type, const void* texels) const {
  const glm::ivec3 sides = glm::max(size_ >> level, 1);
  if (size_.z > 1) {
    glTextureSubImage3D(id(), level, 0, 0, 0, sides.x, sides.y, sides.z, channels, type, texels);
  } else {
    glTextureSubImage2D(id(), level, 0, 0, sides.x, sides.y, channels, type, texels);
  }
}

void Texture::bindImage(GLuint unit, int level) const {
  glBindImageTexture(unit, id(), level, size_.z > 1 ? GL_TRUE : GL_FALSE, 0, GL_READ_WRITE,
                     format_);
}

void Texture::clearIntegers() const {
  glClearTexImage(id(), 0, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void Texture::clear(glm::vec4 value) const {
  glClearTexImage(id(), 0, GL_RGBA, GL_FLOAT, &value);
}

Image Texture::read() const {
  return readTexture<std::uint8_t>(*this, GL_UNSIGNED_BYTE);
}

ImageOf<float> Texture::readFloat() const {
  return readTexture<float>(*this, GL_FLOAT);
}

int levelsFor(glm::ivec2 size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(glm::max(size.x, size.y))));
}

Framebuffer::Framebuffer(const Texture* colour, const Texture* depth) {
  GLuint id = 0;
  glCreateFramebuffers(1, &id);
  handle_ = Handle(id, [](GLuint name) { glDeleteFramebuffers(1, &name); });
  glNamedFramebufferParameteri(id, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
  glNamedFramebufferParameteri(id, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
  if (colour != nullptr) {
    glNamedFramebufferTexture(id, GL_COLOR_ATTACHMENT0, colour->id(), 0);
    size_ = colour->size();
  }
  if (depth != nullptr) {
    glNamedFramebufferTexture(id, GL_DEPTH_ATTACHMENT, depth->id(), 0);
    size_ = depth->size();
  }
}

void Framebuffer::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  glViewport(0, 0, size_.x, size_.y);
}

// Not glClearNamedFramebufferfv, which does nothing on Intel's Windows drivers, and makes Mesa 24
// crash on exit (Magnum's list of driver workarounds).
void Framebuffer::clearDepth(glm::ivec2 first, glm::ivec2 end) const {
  bind();
  const float farthest = 0;
  glDepthMask(GL_TRUE);
  glEnable(GL_SCISSOR_TEST);
  glScissor(first.x, first.y, end.x - first.x, end.y - first.y);
  glClearBufferfv(GL_DEPTH, 0, &farthest);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace pelage
