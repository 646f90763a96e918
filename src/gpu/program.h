#pragma once

#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "gpu/handle.h"

namespace pelage {

// Makes a program current, compiling it on first use: a kernel ("fur/solve.comp"), a vertex shader
// alone, or a vertex and a fragment shader. A variant is a file that defines a name and includes
// the rest. The names must be literals.
void useProgram(std::string_view first, std::string_view fragment = {});

// Those names. The second is empty but for a fragment shader.
using ProgramName = std::pair<std::string_view, std::string_view>;

// Has the driver compile programs side by side, if it can do so without being waited for. On a
// first start, each would otherwise hold up the frame that uses it. Call it once a frame until it
// returns 1: that is the share of them that is ready.
float compileAhead(std::span<const ProgramName> names);

// Compiles every program again. If one fails, this throws the compiler's message and all stay.
void reloadPrograms();

// The programs that have been used, by the names of their shaders.
using Programs = std::map<ProgramName, Handle>;

}  // namespace pelage
