#include "gpu/egl.h"

#ifdef __linux__

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/error.h"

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

// The newest version that the driver has, reporting resets if it can.
EGLContext createEglContext(EGLDisplay display, bool debug) {
  for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
    for (const EGLint minor : {6, 5}) {
      // clang-format off
      std::vector<EGLint> attributes{
          EGL_CONTEXT_MAJOR_VERSION, 4,
          EGL_CONTEXT_MINOR_VERSION, minor,
          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
          EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE};
      // clang-format on
      if (onReset == EGL_LOSE_CONTEXT_ON_RESET) {
        attributes.insert(attributes.end(),
                          {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, onReset});
      }
      attributes.push_back(EGL_NONE);
      EGLContext context =
          eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
      if (context != EGL_NO_CONTEXT) return context;
    }
  }
  return EGL_NO_CONTEXT;
}

}  // namespace

GlFunction eglFunction(const char* name) {
  return eglGetProcAddress(name);
}

std::shared_ptr<void> openEglContext(bool debug) {
  for (EGLDeviceEXT candidate : eglDevices()) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, candidate, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = createEglContext(display, debug);
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
      eglTerminate(display);
      continue;
    }
    const auto close = [display](EGLContext opened) {
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext(display, opened);
      eglTerminate(display);
    };
    return {context, close};
  }
  fail(
      "no graphics driver offers OpenGL 4.5 through EGL: update the driver, or install Mesa "
      "(libegl-mesa0) to render in software");
}

}  // namespace pelage

#endif
