#include "gpu/egl.h"

#ifdef __linux__

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "gpu/device.h"

namespace pelage {
namespace {

// GPUs first, then software renderers.
std::vector<EGLDeviceEXT> eglDevices() {
  auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  auto describe = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
      eglGetProcAddress("eglQueryDeviceStringEXT"));
  if (query == nullptr || describe == nullptr) return {};
  EGLint count = 0;
  query(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT candidate) {
    const char* extensions = describe(candidate, EGL_EXTENSIONS);
    return extensions == nullptr ||
           std::string_view(extensions).find("device_software") == std::string_view::npos;
  });
  return devices;
}

EGLContext createEglContext(EGLDisplay display, EGLint minor, bool debug) {
  // clang-format off
  const std::array<EGLint, 9> attributes{
      EGL_CONTEXT_MAJOR_VERSION, 4,
      EGL_CONTEXT_MINOR_VERSION, minor,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE,
      EGL_NONE};
  // clang-format on
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

std::function<void()> openEglContext(bool debug) {
  for (EGLDeviceEXT candidate : eglDevices()) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, candidate, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = createEglContext(display, 6, debug);
    if (context == EGL_NO_CONTEXT) context = createEglContext(display, 5, debug);
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
      eglTerminate(display);
      continue;
    }
    openDevice(eglGetProcAddress, debug);
    return [display, context] {
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext(display, context);
      eglTerminate(display);
    };
  }
  fail(
      "no graphics driver offers OpenGL 4.5 through EGL: update the driver, or install Mesa "
      "(libegl-mesa0) to render in software");
}

}  // namespace pelage

#endif
