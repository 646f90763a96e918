cmake_minimum_required(VERSION 3.25)
project(pelage VERSION 0.2.0 DESCRIPTION "Simulated strand fur and wind" LANGUAGES C CXX)

option(PELAGE_TESTS "Build the tests" ON)
option(PELAGE_FAST_BUILD "Optimise less, to compile sooner" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# As an expression, so that Visual Studio adds no folder for the configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
# Assertions stay on: none is in a hot loop.
if(MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "/O2 /Ob2")
elseif(PELAGE_FAST_BUILD)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
endif()

include(third_party/dependencies.cmake)
include(tools/cmake/layers.cmake)
include(tools/cmake/embed.cmake)

# Each layer uses only those that it names, and theirs. Including any other fails the build.
pelage_layer(core     PUBLIC glm::glm fmt::fmt pelage_embedded PRIVATE pelage::stb pelage::webp
                      OpenEXR::OpenEXR TBB::tbb)
pelage_layer(settings PUBLIC core PRIVATE tomlplusplus::tomlplusplus)
pelage_layer(model    PUBLIC settings PRIVATE meshoptimizer::meshoptimizer pelage::assimp
                      pelage::deflate pelage::draco nlohmann_json::nlohmann_json)
pelage_layer(groom    PUBLIC model PRIVATE TBB::tbb)
pelage_layer(gpu      PUBLIC core pelage::glad PRIVATE glfw pelage::egl)
pelage_layer(render   PUBLIC gpu settings)
pelage_layer(wind     PUBLIC gpu settings)
pelage_layer(body     PUBLIC render wind model)
pelage_layer(strands  PUBLIC render)
pelage_layer(fur      PUBLIC body strands groom)
pelage_layer(grass    PUBLIC body strands)
pelage_layer(stage    PUBLIC fur grass PRIVATE TBB::tbb)
pelage_layer(output   PUBLIC stage PRIVATE pelage::deflate pelage::stb OpenEXR::OpenEXR TBB::tbb
                      meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
pelage_layer(ui       PUBLIC output PRIVATE glfw pelage::imgui)
pelage_layer(cli      PUBLIC ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(cli PRIVATE PELAGE_VERSION="${PROJECT_VERSION}")

add_executable(pelage src/cli/main.cpp)
target_link_libraries(pelage PRIVATE cli)
if(WIN32)
  include(tools/cmake/windows.cmake)
endif()
include(tools/cmake/package.cmake)

if(PELAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
