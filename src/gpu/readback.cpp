#include "gpu/readback.h"

namespace pelage {

void Readback::start(const Texture& picture, GLenum type) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.handle.id());
  glGetTextureImage(picture.id(), 0, GL_RGBA, type, static_cast<GLsizei>(buffer_.bytes.size()),
                    nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  copied_.emplace();
}

std::span<const char> Readback::wait() {
  if (copied_) copied_->wait();
  return buffer_.bytes;
}

}  // namespace pelage
