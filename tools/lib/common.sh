# shellcheck shell=bash disable=SC2034
# What the scripts in tools share: where the project is, and the Debian 12 packages it needs.

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=${root%/tools/lib}
# What takes long to fetch or build, and serves every checkout.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pelage

build_packages=(
  g++ cmake ninja-build python3-glad fonts-mplus
  libcli11-dev libdeflate-dev libdraco-dev libegl-dev libfmt-dev libgl-dev libglfw3-dev libglm-dev
  libgtest-dev libimgui-dev libmeshoptimizer-dev librapidcheck-dev libstb-dev libtbb-dev
  libopenexr-dev libtinygltf-dev libtomlplusplus-dev nlohmann-json3-dev
  libassimp-dev libopengl-dev libwebp-dev libx11-dev zlib1g-dev
)
run_packages=(ffmpeg libegl-mesa0 libgl1-mesa-dri libglx-mesa0)
test_packages=(glslang-tools locales python3-numpy python3-pil xauth xdotool xvfb)
windows_packages=(dpkg-dev g++-mingw-w64-x86-64-posix libutfcpp-dev)
lint_packages=(clang clang-format clang-tidy flake8 git libembree-dev mypy shellcheck)

# For a build that is made whole: several files compile as one, about three times sooner.
unity_build=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_FLAGS=-Wno-subobject-linkage)

say() { echo "pelage: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# Installs those of the named packages that are missing. Other systems bring their own.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local by_hand="As root, run: apt-get install --no-install-recommends ${missing[*]}"
  say "installing the missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "that needs sudo, which is not here. $by_hand"
    as_root=(sudo)
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, but need not stop the install.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    die "the packages could not be installed. $by_hand"
}

# configure FOLDER [CMAKE ARGUMENTS]: once for each build folder, and again if the project has moved.
configure() {
  local folder=$1
  shift
  if [[ -f $folder/build.ninja ]] &&
    grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
    return 0
  fi
  cmake --fresh --log-level=WARNING -S "$root" -B "$folder" -G Ninja "$@" >&2
}

jobs_at_once() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"; }

# compile FOLDER [TARGETS], with one job a core. Two builds of one folder take turns.
compile() {
  flock "$1" ninja -C "$1" -j "$(jobs_at_once)" "${@:2}" </dev/null >&2
}

failed_checks=()

# check NAME COMMAND...: a failure is kept for finish_checks, so that one run shows them all.
check() {
  local started=$SECONDS
  "${@:2}" || failed_checks+=("$1")
  say "$1 took $((SECONDS - started)) s"
}

finish_checks() {
  ((${#failed_checks[@]} == 0)) || die "failed: ${failed_checks[*]}"
}
