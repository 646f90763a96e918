#include "gpu/gl.h"

namespace pelage {

bool loadGl(GlLoader load) {
#ifdef GLAD_GENERATOR_VERSION
  const int loaded = gladLoadGL(load);
#else
  const int loaded = gladLoadGLLoader(reinterpret_cast<GLADloadproc>(load));
#endif
  return loaded != 0 && GLAD_GL_VERSION_4_5 != 0;
}

}  // namespace pelage
