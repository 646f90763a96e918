# pelage_embedded: the shaders, built-in assets and font, linked in so that the lone executable
# runs from anywhere. Each is a C file of its own, so that a change to a shader compiles at once.

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     assets/*.glb assets/*.png assets/*.jpg assets/*.toml assets/*.gdshader assets/*.shader
     assets/*.import assets/*.js)

set(declarations "")
set(rows "")
set(sources "")
set(embed_file ${CMAKE_CURRENT_LIST_DIR}/embed_file.cmake)
macro(embed name file)
  string(MAKE_C_IDENTIFIER pelage_${name} symbol)
  set(source ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  add_custom_command(
    OUTPUT ${source} DEPENDS ${file} ${embed_file} COMMENT "Embedding ${name}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DSYMBOL=${symbol} -P ${embed_file})
  string(APPEND declarations "extern const unsigned long long ${symbol}[], ${symbol}_size;\n")
  string(APPEND rows "  {\"${name}\", {reinterpret_cast<const char*>(${symbol}), ${symbol}_size}},\n")
  list(APPEND sources ${source})
endmacro()

foreach(file IN LISTS shader_files asset_files)
  string(REGEX REPLACE "^assets/" "" name ${file})
  embed(${name} ${PROJECT_SOURCE_DIR}/${file})
endforeach()
embed(font.otf ${PELAGE_FONT})

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded.cpp @ONLY CONTENT [[
#include <bit>
#include "core/embedded.h"
static_assert(std::endian::native == std::endian::little);
extern "C" {
@declarations@}
std::span<const pelage::EmbeddedFile> pelage::embeddedFiles() {
  static const EmbeddedFile files[] = {
@rows@  };
  return files;
}
]])
add_library(pelage_embedded STATIC ${PROJECT_BINARY_DIR}/embedded.cpp ${sources})
target_include_directories(pelage_embedded PRIVATE src)
