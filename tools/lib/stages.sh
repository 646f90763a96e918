# shellcheck shell=bash disable=SC2034,SC2154
# The stages of tools/test --full. Each takes further arguments for ctest.

stages=(slow core-gl zink mesa libraries sanitize windows)

run_tests() {
  ctest --output-on-failure --no-tests=error --parallel "$(jobs_at_once)" --test-dir "$@"
}

# conda_packages NAME PACKAGE...: installs them in $cache/NAME, once. Remove it to have newer ones.
conda_packages() {
  local prefix=$cache/$1
  [[ -f $prefix/packages && $(<"$prefix/packages") == "${*:2}" ]] && return 0
  command -v micromamba >/dev/null || die "this stage uses conda-forge: install micromamba first"
  micromamba create -yq -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2
  echo "${*:2}" >"$prefix/packages"
}

# test_driver PATTERN [CTEST ARGUMENTS]: fails at once unless `info --gpu` shows the driver meant.
test_driver() {
  "$root/build/pelage" info --gpu | grep -E "$1" || die "the driver in use does not show: $1"
  run_tests "$root/build" -L gpu "${@:2}"
}

stage_slow() {
  "$root/tools/build" all
  run_tests "$root/build" -C Full "$@"
}

# Mesa is made to offer the extension, so that there is something to go without.
stage_core_gl() {
  "$root/tools/build" all
  PELAGE_CORE_GL=1 MESA_EXTENSION_OVERRIDE=+GL_NV_shader_atomic_int64 \
    test_driver 'atomics64 +not used' "$@"
}

# Builds, and then has this shell use conda-forge's Mesa, whose version it leaves in $mesa.
use_current_mesa() {
  conda_packages mesa mesalib libvulkan-loader
  "$root/tools/build" all
  local prefix=$cache/mesa
  mesa=$(basename "$prefix"/lib/libgallium-*.so .so)
  mesa=${mesa##*-}
  export LD_LIBRARY_PATH=$prefix/lib VK_DRIVER_FILES=$prefix/share/vulkan/icd.d
  export __EGL_VENDOR_LIBRARY_FILENAMES=$prefix/share/glvnd/egl_vendor.d/50_mesa.json
  export LIBGL_ALWAYS_SOFTWARE=1
  # Debian's Mesa would shorten a shared cache's index under it, which is a bus error.
  export MESA_SHADER_CACHE_DIR=$prefix/shader_cache
}

# Not Debian 12's, whose lavapipe crashes on the meadow.
stage_zink() {
  use_current_mesa
  GALLIUM_DRIVER=zink test_driver 'renderer +zink' "$@"
}

stage_mesa() {
  use_current_mesa
  test_driver "Mesa $mesa" "$@"
}

# Much as vcpkg's are, glad 1 among them. What conda-forge lacks stays Debian's.
stage_libraries() {
  conda_packages libraries assimp cli11 draco fmt glad glfw glm imgui libdeflate \
    libvulkan-headers libwebp-base meshoptimizer nlohmann_json tbb-devel tomlplusplus
  local folder=$root/build/libraries
  # Those libraries need the newer C++ runtime that lies beside them.
  configure "$folder" -DPELAGE_FAST_BUILD=ON "-DCMAKE_PREFIX_PATH=$cache/libraries" \
    "-DCMAKE_EXE_LINKER_FLAGS=-L$cache/libraries/lib -Wl,-rpath,$cache/libraries/lib" \
    "${unity_build[@]}"
  local layers=(core settings model ui cli)
  compile "$folder" pelage "${layers[@]/#/test_}"
  run_tests "$folder" -R "^($(IFS='|' && echo "${layers[*]}"))\$" "$@"
}

stage_sanitize() {
  need_packages clang libclang-rt-dev llvm
  local folder=$root/build/sanitize
  configure "$folder" --preset sanitize
  compile "$folder"
  # The driver's leaks can be told from ours only while it is still loaded.
  clang -shared -x c -o "$folder/keep_loaded.so" - <<<'int dlclose(void* h) { return 0; }'
  LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    LD_PRELOAD=keep_loaded.so UBSAN_OPTIONS=print_stacktrace=1 \
    LSAN_OPTIONS="suppressions='$root/tests/library_leaks.supp':print_suppressions=0" \
    run_tests "$folder" -LE variant "$@"
}

stage_windows() {
  need_packages wine wine64
  "$root/tools/build"
  local zip status=0 wine=$root/tools/windows/with-wine
  zip=$("$root/tools/build-windows" all)
  "$wine" ctest --output-on-failure --no-tests=error --parallel "$(jobs_at_once)" \
    --test-dir "$root/build/windows" -LE variant "$@" || status=1
  "$wine" /usr/bin/python3 -B "$root/tools/windows/try_zip.py" "$zip" "$root/build/pelage" \
    "$root/build/windows/test_encoder.exe" || status=1
  return $status
}
