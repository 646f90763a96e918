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
if(MSVC)
  target_compile_options(pelage_options INTERFACE /utf-8 /permissive- /Zc:preprocessor /bigobj /MP)
  target_compile_definitions(pelage_options INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(pelage_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow
    $<$<BOOL:${PELAGE_TESTS}>:-Werror> -Wno-missing-field-initializers)
endif()
if(WIN32)
  target_compile_definitions(pelage_options INTERFACE NOMINMAX=1)
  set(stack_bytes 8388608)  # as on Linux, where the limits on nested input were found
  target_link_options(pelage_options INTERFACE
    $<IF:$<BOOL:${MSVC}>,/STACK:${stack_bytes},LINKER:--stack=${stack_bytes}>)
endif()
target_link_libraries(pelage_options INTERFACE glm::glm fmt::fmt Threads::Threads)

set(pelage_precompiled
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span>
  <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
  <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp>)
# One precompiled header serves every layer, except with Visual C++, which ties it to one target.
if(NOT MSVC)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(pelage_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(pelage_headers PRIVATE pelage_options)
  target_precompile_headers(pelage_headers PRIVATE ${pelage_precompiled})
  set(pelage_precompiled REUSE_FROM pelage_headers)
else()
  list(PREPEND pelage_precompiled PRIVATE)
endif()

# Has the layer's files checked, whenever one changes, against the layers in `links` and theirs.
function(pelage_check_layer name links)
  set(uses "")
  foreach(link IN LISTS links)
    get_property(its_uses GLOBAL PROPERTY PELAGE_USES_${link})
    list(APPEND uses ${its_uses})
  endforeach()
  list(REMOVE_DUPLICATES uses)
  set_property(GLOBAL PROPERTY PELAGE_USES_${name} ${name} ${uses})

  list(JOIN uses , uses)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS src/${name}/* shaders/${name}/*)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_layer.cmake)
  set(stamp ${PROJECT_BINARY_DIR}/${name}.checked)
  add_custom_command(
    OUTPUT ${stamp} DEPENDS ${files} ${script} COMMENT "Checking the layer ${name}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYER=${name} -DUSES=${uses} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  target_sources(${name} PRIVATE ${stamp})
endfunction()

# pelage_layer(NAME <link arguments>): a static library of the sources in src/NAME.
function(pelage_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC pelage_options ${ARGN})
  target_precompile_headers(${name} ${pelage_precompiled})
  set_target_properties(${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  pelage_check_layer(${name} "${ARGN}")
endfunction()

# The brushes' loops need these to become vector instructions. None changes a result.
if(NOT MSVC)
  set_source_files_properties(src/groom/brushes.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()
