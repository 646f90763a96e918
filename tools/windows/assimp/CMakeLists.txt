# Builds Assimp, from the folder FROM, with the FBX importer alone. Its own CMake files need
# minizip, which Debian's source leaves out, and they compile every post-processing step.
cmake_minimum_required(VERSION 3.25)
project(assimp LANGUAGES CXX)

file(GLOB sources ${FROM}/code/AssetLib/FBX/*.cpp ${FROM}/code/Common/*.cpp
     ${FROM}/code/Material/*.cpp)
foreach(name ArmaturePopulate ProcessHelper ValidateDataStructure)  # it does not build without
  list(APPEND sources ${FROM}/code/PostProcessing/${name}.cpp)
endforeach()
list(FILTER sources EXCLUDE REGEX
     "/[A-Za-z]*(Export|Zip|Assimp|Subdivision|Shapes|Skeleton|SGSpatial|Target|Bitmap)[A-Za-z]*\\.cpp$")

set(left_out "")
foreach(registry ImporterRegistry PostStepRegistry)
  file(READ ${FROM}/code/Common/${registry}.cpp text)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" switches "${text}")
  list(APPEND left_out ${switches})
endforeach()
list(REMOVE_ITEM left_out ASSIMP_BUILD_NO_FBX_IMPORTER
     ASSIMP_BUILD_NO_ARMATUREPOPULATE_PROCESS ASSIMP_BUILD_NO_VALIDATEDS_PROCESS)

foreach(number GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH
        ASSIMP_PACKAGE_VERSION)
  set(${number} 0)
endforeach()
configure_file(${FROM}/revision.h.in revision.h)
configure_file(${FROM}/include/assimp/config.h.in assimp/config.h)

add_library(assimp STATIC ${sources})
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
target_compile_options(assimp PRIVATE -O1 -w -Wa,-mbig-obj)
target_include_directories(assimp PRIVATE ${FROM}/code ${FROM}/include ${PROJECT_BINARY_DIR}
                           ${CMAKE_INSTALL_PREFIX}/include ${CMAKE_INSTALL_PREFIX}/include/utf8cpp)
# In as few files as their clashing names and the macros of windows.h allow.
foreach(source IN LISTS sources)
  string(REGEX MATCH "FBXImporter|FBXParser|Default|/Importer\\.|Validate|cpp$" group ${source})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  string(MAKE_C_IDENTIFIER "${folder}${group}" group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
install(TARGETS assimp)
install(DIRECTORY ${FROM}/include/assimp ${PROJECT_BINARY_DIR}/assimp TYPE INCLUDE)
