# cmake --install, and CPack's .deb, .tar.gz and .zip.

if(WIN32)  # the zip has the program at its top
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
file(GLOB readmes CONFIGURE_DEPENDS README*.md)
install(FILES ${readmes} CHANGELOG.md third_party/LICENCES.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The licence texts of what is compiled in or bundled, from wherever the packages keep them.
file(GLOB vcpkg_licences ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/*/copyright
     ${font_folder}/copyright)
set(debian_licences fonts-mplus libassimp-dev libcli11-dev libdeflate-dev libdraco-dev libfmt-dev
    libglfw3-dev libglm-dev libimgui-dev libimath-dev libmeshoptimizer-dev libopenexr-dev
    libstb-dev libtbb-dev libtomlplusplus-dev libwebp-dev nlohmann-json3-dev python3-glad)
if(MINGW)
  list(APPEND debian_licences gcc-mingw-w64-base libutfcpp-dev mingw-w64-common zlib1g-dev)
else()
  list(APPEND debian_licences libminizip1)  # which Debian's Assimp links
endif()
list(TRANSFORM debian_licences REPLACE ".+" "/usr/share/doc/\\0/copyright")
foreach(licence IN LISTS debian_licences vcpkg_licences)
  cmake_path(GET licence PARENT_PATH folder)
  cmake_path(GET folder FILENAME package)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}.txt OPTIONAL)
endforeach()

if(LINUX)
  install(TARGETS pelage RUNTIME_DEPENDENCY_SET pelage_libraries)
  install(FILES assets/desktop/pelage.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/desktop/pelage.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

  # The .tar.gz brings its libraries, except those that must match the machine's graphics driver.
  install(RUNTIME_DEPENDENCY_SET pelage_libraries
          PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|pthread|stdc\\+\\+|gcc_s|z)\\.so"
                              "^lib(EGL|GL|OpenGL|X|xcb|wayland)"
          DESTINATION lib/pelage COMPONENT libraries EXCLUDE_FROM_ALL)
  set_target_properties(pelage PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/pelage")
  # The older RPATH, unlike RUNPATH, also serves those libraries' own needs.
  target_link_options(pelage PRIVATE LINKER:--disable-new-dtags)
  set(CPACK_GENERATOR DEB TGZ)
else()
  install(TARGETS pelage)
  if(WIN32)
    install(TARGETS pelage_console)
  endif()
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME})
endif()

set(CPACK_PACKAGE_CONTACT "The Pelage authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Grows simulated fur on any mesh, sways flags and grass in one wind, and\nrecords the result.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Opened at run time, so the scan of libraries misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, libgl1, libgl1-mesa-dri")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_options.cmake)
include(CPack)
