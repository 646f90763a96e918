# pelage.exe is a windowed program, so that a double click opens no console. A shell waits only for
# console programs, and given `pelage` it tries pelage.com first: that starts pelage.exe and waits.
enable_language(RC)
configure_file(assets/desktop/pelage.rc.in pelage.rc @ONLY)
target_sources(pelage PRIVATE ${PROJECT_BINARY_DIR}/pelage.rc)
set_target_properties(pelage PROPERTIES WIN32_EXECUTABLE ON)
if(MSVC)
  target_link_options(pelage PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO)
endif()

add_executable(pelage_console src/core/platform/console/main.cpp)
target_link_libraries(pelage_console PRIVATE pelage_options)
set_target_properties(pelage_console PROPERTIES OUTPUT_NAME pelage SUFFIX .com
                      ARCHIVE_OUTPUT_NAME pelage_console PDB_NAME pelage_console)
add_dependencies(pelage pelage_console)

# The macros of windows.h must not reach other files.
file(GLOB platform_sources CONFIGURE_DEPENDS src/core/platform/*.cpp)
set_source_files_properties(${platform_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
