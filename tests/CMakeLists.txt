# One test program for each folder here: tests/fur builds test_fur.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# On Windows, a file that needs POSIX's own calls or its shell is left out.
function(pelage_leave_out_posix list)
  foreach(source IN LISTS ${list})
    file(STRINGS ${source} uses REGEX "<(sys/|unistd)|[^a-z]setenv\\(|support/program.h")
    if(uses)
      list(REMOVE_ITEM ${list} ${source})
    endif()
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC core GTest::gtest_main rapidcheck)
target_compile_definitions(test_support PUBLIC PELAGE_PROGRAM="${PROJECT_BINARY_DIR}/pelage")
target_compile_options(test_support PUBLIC -O1)
target_precompile_headers(test_support PRIVATE
  <algorithm> <filesystem> <fstream> <random> <span> <fmt/format.h> <glm/glm.hpp>
  <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp> <gtest/gtest.h>)

add_executable(test_child support/child/main.cpp)
target_link_libraries(test_child PRIVATE core)

# pelage_tests(FOLDER <libraries>)
function(pelage_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    pelage_leave_out_posix(sources)
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support pelage::webp ${ARGN})
  target_precompile_headers(test_${folder} REUSE_FROM test_support)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_filter=-Slow*)
  add_test(NAME ${folder}_slow CONFIGURATIONS Full COMMAND test_${folder} --gtest_filter=Slow*)
endfunction()

foreach(layer core settings groom gpu)
  pelage_tests(${layer} ${layer})
endforeach()
add_dependencies(test_core test_child)
target_compile_definitions(test_core PRIVATE PELAGE_TEST_CHILD="$<TARGET_FILE:test_child>"
  PELAGE_CMAKE="${CMAKE_COMMAND}" PELAGE_CHECK_LAYER="${PROJECT_SOURCE_DIR}/tools/cmake/check_layer.cmake")
pelage_tests(model groom nlohmann_json::nlohmann_json)
# These layers are tested as users meet them: on a stage.
foreach(layer wind body strands fur grass)
  pelage_tests(${layer} stage)
endforeach()
pelage_tests(stage output)

set_tests_properties(gpu wind body strands fur grass stage PROPERTIES LABELS gpu)

# pelage_variant(NAME FOLDER FILTER [VARIABLE=VALUE]): some of a folder's tests, in every run.
function(pelage_variant name folder filter)
  add_test(NAME ${name} COMMAND test_${folder} --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES LABELS variant ENVIRONMENT "${ARGN}"
                       FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()
pelage_variant(strands_accuracy strands Slow*NearerTheReference*:Slow*CloseUp*)
pelage_variant(strands_seams strands *Seam*)
# llvmpipe has 64-bit atomics, but offers them only when told to, as Mesa's Radeon driver does.
set(atomics64 MESA_EXTENSION_OVERRIDE=+GL_NV_shader_atomic_int64)
pelage_variant(gpu_atomics64 gpu Contexts.*:Driver.* ${atomics64})
pelage_variant(stage_atomics64 stage *Reference* ${atomics64})

# The reference pictures are compiled in, so that the tests run without the sources.
file(GLOB references CONFIGURE_DEPENDS stage/references/*.png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${references})
set(rows "")
foreach(reference IN LISTS references)
  cmake_path(GET reference STEM name)
  file(READ ${reference} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${hex})
  string(APPEND rows "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT references.inc CONTENT "@rows@" @ONLY)
target_include_directories(test_stage PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# These drive X11 and the shell. On Windows, tools/windows/try_zip.py does their work.
if(WIN32)
  add_executable(test_encoder support/encoder/main.cpp)
  target_link_libraries(test_encoder PRIVATE core)
  return()
endif()
find_package(TinyGLTF REQUIRED)
pelage_tests(output output TinyGLTF::TinyGLTF OpenEXR::OpenEXR nlohmann_json::nlohmann_json)
target_sources(test_output PRIVATE model/fbx_builder.cpp)
find_package(X11 REQUIRED)
pelage_tests(ui ui glfw pelage::imgui X11::X11)
target_compile_definitions(test_ui PRIVATE PELAGE_REPLAYS="${PROJECT_SOURCE_DIR}/tools/replays")
pelage_tests(cli settings nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE PELAGE_DOCS="${PROJECT_SOURCE_DIR}/docs"
                           PELAGE_FORMAT1="${CMAKE_CURRENT_SOURCE_DIR}/cli/format1")

add_executable(groom_bench EXCLUDE_FROM_ALL bench/groom_bench.cpp)
target_link_libraries(groom_bench PRIVATE groom)

# For tools/fit-light.
find_package(embree 3 QUIET)
if(embree_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/light/*.cpp)
  add_executable(sample_light EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(sample_light PRIVATE stage embree)
endif()
