#include "gpu/device.h"

#include <glad/gl.h>

#include <cstdlib>
#include <string_view>

#include "core/error.h"

namespace pelage {
namespace {

Device currentDevice;
std::vector<std::string> glErrors;

void GLAPIENTRY onDebugMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                               GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  constexpr std::size_t kKept = 64;
  const bool error = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
  if (error && glErrors.size() < kKept) glErrors.emplace_back(message);
}

std::string glText(const GLubyte* text) {
  return reinterpret_cast<const char*>(text);
}

GLint64 glLimit(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  return value;
}

bool hasExtension(std::string_view name) {
  for (GLuint i = 0; i < glLimit(GL_NUM_EXTENSIONS); ++i) {
    if (glText(glGetStringi(GL_EXTENSIONS, i)) == name) return true;
  }
  return false;
}

}  // namespace

const Device& device() {
  return currentDevice;
}

GpuUsage& gpuUsage() {
  static GpuUsage usage;
  return usage;
}

std::vector<std::string> takeGlErrors() {
  return std::exchange(glErrors, {});
}

void openDevice(GlFunction (*load)(const char*), bool debug) {
  if (gladLoadGL(load) < GLAD_MAKE_VERSION(4, 5)) {
    fail("the graphics driver is older than OpenGL 4.5: update it");
  }
  Device& d = currentDevice;
  d.renderer = glText(glGetString(GL_RENDERER));
  d.software = d.renderer.find("llvmpipe") != std::string::npos;
  d.maxStorageBlock = glLimit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
  d.maxSamples = static_cast<int>(
      std::min(glLimit(GL_MAX_COLOR_TEXTURE_SAMPLES), glLimit(GL_MAX_DEPTH_TEXTURE_SAMPLES)));
  d.maxTextureSize = static_cast<int>(glLimit(GL_MAX_TEXTURE_SIZE));
  const bool optional = std::getenv("PELAGE_CORE_GL") == nullptr;
  d.atomics64 = optional && hasExtension("GL_NV_shader_atomic_int64") &&
                hasExtension("GL_ARB_gpu_shader_int64");

  if (debug) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(onDebugMessage, nullptr);
  }
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void checkAllocation(std::size_t bytes) {
  if (glGetError() == GL_OUT_OF_MEMORY) {
    fail("the GPU has too little memory for {} MiB more: lower fur.count or the picture's size",
         bytes >> 20U);
  }
}

}  // namespace pelage
