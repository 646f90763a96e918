#include "render/noise.h"

#include "gpu/commands.h"
#include "gpu/program.h"
#include "gpu/shared.h"

namespace pelage {

const Texture& Noise::texture() {
  if (texture_.id() == 0) {
    const glm::ivec2 size(512);  // four texels to a cell of the finest octave
    texture_ = Texture(GL_RGBA16, size, levelsFor(size));
    texture_.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
    texture_.set(GL_TEXTURE_WRAP_T, GL_REPEAT);
    useProgram("render/noise.comp");
    texture_.bindImage(0);
    dispatch(size, glsl::kPixelGroup);
    texture_.generateMipmaps();
  }
  return texture_;
}

}  // namespace pelage
