# pelage_embedded: the shaders, built-in assets and font, linked in so that the lone executable
# runs from anywhere. The assembler includes the bytes; a C array of them would compile for minutes.

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     assets/*.glb assets/*.png assets/*.jpg assets/*.toml assets/*.gdshader assets/*.shader)

set(blobs "")
set(rows "")
set(inputs "")
set(count 0)
macro(embed name file)
  set(symbol pelage_blob${count})
  string(APPEND blobs "asm(\".data\\n.balign 16\\n${symbol}: .incbin \\\"${file}\\\"\\n"
         "${symbol}_end:\\n.text\");\nextern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
  string(APPEND rows "  {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  list(APPEND inputs ${file})
  math(EXPR count "${count} + 1")
endmacro()

foreach(file IN LISTS shader_files asset_files)
  string(REGEX REPLACE "^assets/" "" name ${file})
  embed(${name} ${PROJECT_SOURCE_DIR}/${file})
endforeach()
embed(font.otf ${PELAGE_FONT})

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded.cpp @ONLY CONTENT [[
#include "core/embedded.h"
@blobs@
std::span<const pelage::EmbeddedFile> pelage::embeddedFiles() {
  static const EmbeddedFile files[] = {
@rows@  };
  return files;
}
]])
add_library(pelage_embedded STATIC ${PROJECT_BINARY_DIR}/embedded.cpp)
target_include_directories(pelage_embedded PRIVATE src)
set_source_files_properties(${PROJECT_BINARY_DIR}/embedded.cpp PROPERTIES OBJECT_DEPENDS "${inputs}")
# A compiler cache cannot see what the assembler includes.
set_target_properties(pelage_embedded PROPERTIES CXX_COMPILER_LAUNCHER "")
