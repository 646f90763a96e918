# The options that all of Pelage's own code compiles with, and pelage_layer().

find_program(PELAGE_CCACHE ccache)
if(PELAGE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${PELAGE_CCACHE})
endif()

add_library(pelage_options INTERFACE)
target_include_directories(pelage_options INTERFACE src shaders)
target_compile_definitions(pelage_options INTERFACE GLFW_INCLUDE_NONE)
# A package is built without the tests, perhaps by a compiler with warnings newer than this code.
target_compile_options(pelage_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${PELAGE_TESTS}>:-Werror> -Wno-missing-field-initializers)
target_link_libraries(pelage_options INTERFACE glm::glm fmt::fmt Threads::Threads)

# One precompiled header serves every layer.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(pelage_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(pelage_headers PRIVATE pelage_options)
target_precompile_headers(pelage_headers PRIVATE
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span>
  <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
  <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp>)

# pelage_layer(NAME <link arguments>): a static library of the sources in src/NAME.
function(pelage_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC pelage_options ${ARGN})
  target_precompile_headers(${name} REUSE_FROM pelage_headers)
  set_target_properties(${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
endfunction()
