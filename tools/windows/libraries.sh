# shellcheck shell=bash disable=SC2154
# Cross-builds Pelage's libraries for Windows from Debian's source packages, into $windows_prefix.
# Each is built once, and again when its version, its recipe here or the toolchain file changes.

windows_cache=$cache/windows
windows_prefix=$windows_cache/prefix
windows_cmake=(--toolchain "$root/tools/windows/mingw.cmake" "-DCMAKE_FIND_ROOT_PATH=$windows_prefix"
  "-DCMAKE_INSTALL_PREFIX=$windows_prefix")

# apt-get, with a list of source packages of its own, so that the system's lists stay as they are.
apt_sources() {
  local apt=$windows_cache/apt
  apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none" \
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

update_sources() {
  local apt=$windows_cache/apt
  [[ -z ${sources_updated:-} ]] || return 0
  mkdir -p "$apt/lists/partial" "$apt/none"
  # shellcheck disable=SC2016  # these are apt's variables
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Identifier: Packages' | grep -E ' (bookworm|stable)(-security|-updates)? main$' |
    sort -u >"$apt/sources.list"
  apt_sources update
  sources_updated=yes
}

# library PACKAGE [CMAKE ARGUMENTS]: builds the source of that installed Debian package.
library() {
  local package=$1 stamp=$windows_prefix/stamps/$1 work=$windows_cache/work recipe
  shift
  recipe="$(dpkg-query -W -f '${source:Version}' "$package") ${*//"$root"/}"
  recipe+=" $(cksum <"$root/tools/windows/mingw.cmake")"
  [[ -f $stamp && $(<"$stamp") == "$recipe" ]] && return 0

  say "building $package for Windows"
  update_sources
  rm -rf "$work"
  mkdir -p "$work" "${stamp%/*}"
  (cd "$work" && apt_sources source "$(dpkg-query -W -f '${source:Package}' "$package")" >/dev/null 2>&1) ||
    die "the source of $package could not be fetched"
  mv "$work"/*/ "$work/source"
  {
    cmake -S "$work/source" -B "$work/build" -G Ninja "${windows_cmake[@]}" -DFROM="$work/source" \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' \
      -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" &&
      cmake --build "$work/build" -j "$(jobs_at_once)" --target install
  } >"$work/log" 2>&1 || die "$package does not build for Windows: see $work/log"
  echo "$recipe" >"$stamp"
  rm -rf "$work"
}

# plain_library PACKAGE NAME SOURCES HEADERS: for one with no CMake files that serve.
plain_library() {
  library "$1" -S "$root/tools/windows/plain" -DNAME="$2" -DSOURCES="$3" -DHEADERS="$4"
}

# Headers are the same on every system, so these come from the installed packages.
header_libraries() {
  mkdir -p "$windows_prefix"
  dpkg -L "$@" | sed -nE 's,^/usr/((include|share/cmake)/.*),\1,p' |
    tar -C /usr --no-recursion -cf - -T - | tar -C "$windows_prefix" -xf -
}

build_windows_libraries() {
  header_libraries libcli11-dev libglm-dev libstb-dev libutfcpp-dev nlohmann-json3-dev
  library libfmt-dev -DFMT_DOC=OFF -DFMT_TEST=OFF
  library libglfw3-dev -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
  library libmeshoptimizer-dev -DMESHOPT_BUILD_{GLTFPACK,SHARED_LIBS}=OFF
  library libtbb-dev -DTBB_{STRICT,TEST}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
  library libtomlplusplus-dev
  library libwebp-dev -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP}=OFF \
    -DWEBP_BUILD_{LIBWEBPMUX,VWEBP,WEBPINFO,WEBPMUX}=OFF
  plain_library libdeflate-dev deflate 'lib/*.c;lib/x86/*.c' libdeflate.h
  plain_library zlib1g-dev z '*.c' 'zconf.h;zlib.h'
  library libassimp-dev -S "$root/tools/windows/assimp"
  library libimath-dev -DPYTHON=OFF
  library libopenexr-dev -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES,INSTALL_TOOLS}=OFF
  plain_library libimgui-dev imgui '*.cpp;backends/imgui_impl_glfw.cpp;backends/imgui_impl_opengl3.cpp' \
    'im*.h;backends/imgui_impl_glfw.h;backends/imgui_impl_opengl3.h'
  library libdraco-dev -DDRACO_TESTS=OFF -DDRACO_JS_GLUE=OFF
  library libgtest-dev
  library librapidcheck-dev -DRC_ENABLE_GTEST=ON -DRC_INSTALL_ALL_EXTRAS=OFF
}
