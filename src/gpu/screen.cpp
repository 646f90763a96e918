#include "gpu/screen.h"

namespace pelage {

void drawToWindow(glm::vec3 background, const std::function<void()>& draw) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearColor(background.r, background.g, background.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  // Dear ImGui restores the program that was in use, which a shader reload may have deleted.
  glUseProgram(0);
  // Wayland shows the desktop through any alpha below 1.
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  draw();
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void copyPicture(const Texture& from, const Texture& to, glm::ivec2 corner, glm::ivec2 size) {
  const Framebuffer source(&from, nullptr);
  const Framebuffer target(&to, nullptr);
  glBlitNamedFramebuffer(source.id(), target.id(), 0, 0, from.size().x, from.size().y, corner.x,
                         corner.y, corner.x + size.x, corner.y + size.y, GL_COLOR_BUFFER_BIT,
                         GL_LINEAR);
}

}  // namespace pelage
