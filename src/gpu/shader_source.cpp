#include "gpu/shader_source.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/error.h"
#include "core/files.h"

namespace pelage {
namespace {

void appendShaderFile(const std::string& name, ShaderSource& source) {
  if (std::ranges::find(source.files, name) != source.files.end()) return;
  const std::size_t index = source.files.size();
  source.files.push_back(name);

  const char* folder = std::getenv("PELAGE_SHADERS");
  std::istringstream lines(readFile(folder != nullptr
                                        ? fmt::format("{}/{}", folder, name)
                                        : fmt::format("{}shaders/{}", kBuiltinPrefix, name)));
  constexpr std::string_view kInclude = "#include \"";
  source.text += fmt::format("#line 1 {}\n", index);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.starts_with(kInclude)) {
      appendShaderFile(line.substr(kInclude.size(), line.rfind('"') - kInclude.size()), source);
      source.text += fmt::format("#line {} {}\n", number + 1, index);
    } else {
      // Comments go, since some drivers refuse text that is not ASCII even there.
      if (!line.starts_with("#pragma once")) source.text += line.substr(0, line.find("//"));
      source.text += '\n';
    }
  }
}

}  // namespace

ShaderSource expandShader(std::string_view name, const Device& target) {
  ShaderSource source{"#version 450 core\n"};
  if (target.atomics64) source.text += "#define HAS_ATOMICS64\n";
  appendShaderFile(std::string(name), source);
  return source;
}

}  // namespace pelage
