#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpu/device.h"

namespace pelage {

struct ShaderSource {
  std::string text;
  std::vector<std::string> files;  // by the number that #line gives them
};

// A file of shaders/, such as "fur/solve.comp", ready to compile: with a version line, defines for
// the extensions that `target` offers, and each #include expanded once. Files come from the folder
// that the variable PELAGE_SHADERS names, or else from the executable.
ShaderSource expandShader(std::string_view name, const Device& target);

}  // namespace pelage
