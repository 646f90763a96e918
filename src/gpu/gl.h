#pragma once

// OpenGL's types, constants and functions. Debian has glad 2, and vcpkg has glad 1.
#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

namespace pelage {

using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

// Finds the functions of the current context. False if it is older than OpenGL 4.5.
bool loadGl(GlLoader load);

}  // namespace pelage
