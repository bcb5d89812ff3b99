# shellcheck shell=bash
# Set-up shared by the scripts: packages, Jolt, and the build folder. Source it.
#
# UNWEDGE_BUILD_DIR   the build folder; default build/
# UNWEDGE_JOBS        parallel jobs; default one a core
# UNWEDGE_JOLT=0      do not fetch Jolt

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_dir=${UNWEDGE_BUILD_DIR:-$root/build}
deps_dir=$root/.deps
job_count=${UNWEDGE_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf '\n== %s\n' "$*"; }
have() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

have_apt() { have apt-get && have dpkg-query; }

# Without a compiler there is no telling, and the compiler is reported instead.
have_header() {
  local compiler=${CXX:-c++}
  ! have "$compiler" || echo "#if !($(printf '__has_include(<%s>) || ' "$@") 0)
#error
#endif" | "$compiler" -E -x c++ - >/dev/null 2>&1
}

# Takes a Debian package's name. Elsewhere it looks for what the package provides, and leaves the rest to CMake.
have_package() {
  if have_apt; then
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    return
  fi
  case $1 in
    g++) have "${CXX:-c++}" ;;
    ninja-build) have ninja || have make ;;
    cmake | git | python3 | clang | clang-format | clang-tidy* | shellcheck | flake8 | mypy) have "$1" ;;
    libglm-dev) have_header glm/glm.hpp ;;
    libbullet-dev) have_header bullet/btBulletDynamicsCommon.h ;;
    libcli11-dev) have_header CLI/CLI.hpp ;;
    nlohmann-json3-dev) have_header nlohmann/json.hpp ;;
    libtinyxml2-dev) have_header tinyxml2.h ;;
    catch2) have_header catch2/catch.hpp catch2/catch_all.hpp ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=()
  for package in "$@"; do
    have_package "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! have_apt; then
    echo "Not found, by their Debian names: ${missing[*]}" >&2
    # Libraries under a prefix of the user's own are invisible to the compiler, but not to CMake.
    [[ -n ${CMAKE_PREFIX_PATH:-} ]] && return
    fail "install them with your package manager, or name their folders in CMAKE_PREFIX_PATH"
  fi
  ((EUID == 0)) || have sudo || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
  say "Installing with apt: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# need_conda FOLDER SPEC: puts a conda-forge package into .deps/FOLDER.
need_conda() {
  local prefix=$deps_dir/$1 spec=$2 client
  [[ -f $prefix/.installed && $(<"$prefix/.installed") == "$spec" ]] && return
  if ! client=$(conda_client); then
    echo "$spec comes from conda-forge, and there is no micromamba, mamba or conda on the PATH." >&2
    return 1
  fi
  say "Installing from conda-forge into $prefix: $spec"
  rm -rf "$prefix"
  "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$spec" &&
    echo "$spec" >"$prefix/.installed"
}

need_jolt() { need_conda jolt jolt-physics=5.5; }

# All that the lab needs, and Jolt where it can be had.
set_up_lab() {
  need_packages g++ cmake ninja-build libglm-dev libbullet-dev libode-dev libcli11-dev nlohmann-json3-dev \
    librecast-dev "$@"
  [[ ${UNWEDGE_JOLT:-1} == 0 ]] || need_jolt || echo "Jolt is optional: going on without fetching it."
}

set_up_tests() { set_up_lab catch2 libtinyxml2-dev python3 "$@"; }

# configure [CMAKE_OPTION...]
# Sources are compiled in batches, since most take less time than the headers and templates that they share.
configure() {
  if [[ ! -f $build_dir/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && have ninja; then set -- -G Ninja "$@"; fi
  cmake -S "$root" -B "$build_dir" -DCMAKE_UNITY_BUILD=ON "$@"
}

# build TARGET...
build() {
  cmake --build "$build_dir" --parallel "$job_count" --target "$@"
}
