# shellcheck shell=bash
# Each way to depend on unwedge, by a project outside the checkout that frees a wedged character.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_packages g++ cmake ninja-build git pkg-config python3 libglm-dev g++-mingw-w64-x86-64-win32 wine wine64
need_conda glm glm=1.0
export CMAKE_GENERATOR=Ninja

# What a user would clone, taken from the work tree so that uncommitted changes count.
clone=$scratch/unwedge
mkdir "$clone"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$clone"
git -C "$clone" init -q -b main
git -C "$clone" add -A
git -C "$clone" -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false commit -qm Snapshot

# With these, CMake finds GLM and no other package, header or library.
only_glm=(-DCMAKE_FIND_ROOT_PATH="$deps_dir/glm" -DCMAKE_PREFIX_PATH="$deps_dir/glm"
  -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}"=ONLY" --no-warn-unused-cli)

(cd "$clone" && cmake --preset library "${only_glm[@]}" >/dev/null)

# consume WAY [CMAKE_OPTION...]
consume() {
  cp "$root/tests/packaging/CMakeLists.txt" .
  [[ -f quickstart.cpp ]] || cp "$root/examples/quickstart.cpp" .
  cmake -B build -DWAY="$1" -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
  cmake --build build
  build/game
  [[ $(grep -c '"command"' build/compile_commands.json) == 1 ]] || fail "unwedge built something"
  if grep -E '"command".* -[WfOm]' build/compile_commands.json; then fail "unwedge leaked a flag"; fi
  cmake --install build --prefix staged
  [[ ! -e staged ]] || fail "unwedge installed itself with the game"
}

from_install() {
  cmake --install "$clone/build-library" --prefix "$PWD/first place"
  mv "first place" "moved prefix"
  consume find_package -DCMAKE_PREFIX_PATH="$PWD/moved prefix"
}

from_archive() {
  cpack --config "$clone/build-library/CPackConfig.cmake" -G TGZ -B "$PWD"
  mkdir unpacked
  tar -xf unwedge-*.tar.gz -C unpacked --strip-components=1
  python3 -c 'import sys, xml.dom.minidom as m; m.parse(sys.argv[1])' unpacked/share/cmake/unwedge/unwedge.natvis
  consume find_package -DCMAKE_PREFIX_PATH="$PWD/unpacked;$deps_dir/glm"
  grep -qF "$deps_dir/glm/include" build/compile_commands.json || fail "the package did not take its user's GLM"
}

with_parents_glm() {
  consume add_subdirectory -DUNWEDGE="$clone" -DOWN_GLM="$deps_dir/glm/include"
  grep -qF "$deps_dir/glm/include" build/compile_commands.json
  if grep -q '^glm_DIR' build/CMakeCache.txt; then fail "unwedge looked for another GLM"; fi
}

with_bare_glm() {
  consume add_subdirectory -DUNWEDGE="$clone" -DUNWEDGE_GLM_INCLUDE_DIR="$deps_dir/glm/include"
  grep -qF "$deps_dir/glm/include" build/compile_commands.json
}

from_single_header() {
  "$clone/scripts/single_header.py" unwedge.hpp
  g++ -std=c++17 -fsyntax-only -include unwedge.hpp -x c++ /dev/null
  sed 's|^#include <unwedge/.*|#include "unwedge.hpp"|' "$root/examples/quickstart.cpp" >quickstart.cpp
  consume single_header
}

from_the_manual() {
  # shellcheck disable=SC2016 # The backticks are Markdown's.
  sed -n '/^cmake_minimum_required/,/^```/{/^```/!p}' "$root/docs/installing.md" >CMakeLists.txt
  cp "$root/examples/quickstart.cpp" main.cpp
  cmake -B build -DUNWEDGE_URL="file://$clone"
  cmake --build build
  build/game
}

with_pkg_config() {
  local flags
  cmake -S "$clone" -B build --preset library -DCMAKE_INSTALL_INCLUDEDIR=include/games "${only_glm[@]}"
  cmake --install build --prefix "$PWD/first"
  mv first moved
  export PKG_CONFIG_LIBDIR=$PWD/moved/share/pkgconfig
  pkg-config --atleast-version 1.0 unwedge
  read -ra flags < <(pkg-config --cflags --libs unwedge)
  g++ -std=c++17 "${flags[@]}" "$root/examples/quickstart.cpp" -o game
  ./game
}

as_a_packager() {
  cmake -S "$clone" -B build -DBUILD_TESTING=OFF -DCMAKE_INSTALL_DOCDIR=share/doc/libunwedge-dev "${only_glm[@]}" | tee log
  grep -q "skipping the lab, .*CLI11.*nlohmann_json" log
  for engine in Bullet Jolt ODE; do grep -q "$engine was not found" log; done
  if grep Catch2 log; then fail "BUILD_TESTING=OFF looked for Catch2"; fi
  cmake --build build --parallel 1
  build/quickstart
  cmake --install build --prefix "$PWD/prefix"
  ls prefix/include/unwedge/unwedge.hpp prefix/share/{cmake/unwedge/unwedgeConfig.cmake,pkgconfig/unwedge.pc}
  [[ $(find prefix -name LICENSE) == prefix/share/doc/libunwedge-dev/LICENSE ]] || fail "the licence is elsewhere"
}

# The Unity package's script builds the C library for both systems. A project in C alone, with no GLM in sight, then
# uses the one for Linux from an install, and the one for Windows from the package.
from_c() {
  "$clone/scripts/unity_package.py" --build-dir "$PWD/unity" --glm "$deps_dir/glm/include" --build-type None
  tar -xf unity/com.unwedge.unwedge-*.tgz
  "$root/tests/csharp/check_package.py" package
  sed -nE 's/^UNWEDGE_API .* (unwedge_[a-z_]+)\(.*/\1/p' "$root/include/unwedge/c/unwedge.h" | sort >declared
  c_on_linux package/Plugins/Linux/libunwedge_c.so
  c_on_windows package/Plugins/Windows/unwedge_c.dll
}

c_on_linux() {
  nm -D --defined-only --format=just-symbols "$1" | sort | diff - declared
  cmake --build unity/Linux
  cmake --install unity/Linux --prefix "$PWD/prefix"
  ls prefix/share/unwedge/{csharp/Guard.cs,unity/UnwedgeCharacter.cs}
  cmake -S "$root/tests/c/consumer" -B build -DCMAKE_PREFIX_PATH="$PWD/prefix"
  cmake --build build
  build/game
  g++ -shared -Wl,--whole-archive unity/Linux/libunwedge_c_static.a -Wl,--no-whole-archive -o libgame.so
  if nm -D --defined-only libgame.so | grep ' unwedge_'; then fail "the static library makes a game export"; fi
}

c_on_windows() {
  x86_64-w64-mingw32-objdump -p "$1" >dump
  sed -nE 's/^\s*\[ *[0-9]+\].* (unwedge_[a-z_]+)$/\1/p' dump | sort | diff - declared
  if grep 'DLL Name' dump | grep -viE 'kernel32|msvcrt'; then fail "the plug-in needs another DLL"; fi
  cp "$1" .
  x86_64-w64-mingw32-gcc -I"$root/include" "$root/examples/c/quickstart.c" unwedge_c.dll -o game.exe
  export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' WINEPREFIX=$PWD/wine
  trap 'wineserver --wait' EXIT
  wine game.exe
}

# says PATTERN CMAKE_OPTION...: the checkout configures with these options, and prints the pattern.
says() {
  cmake -S "$clone" -B build "${@:2}" | tee log
  grep -q "$1" log
}

# refuses OPTION MISSING_PACKAGE [CMAKE_OPTION...]: with only GLM, switching the option on is an error that names both.
refuses() {
  if cmake -S "$clone" -B build -D"$1"=ON "${only_glm[@]}" "${@:3}" 2>log; then fail "$1 was passed over"; fi
  tr -s ' \n' ' ' <log | grep "$1 asks for .*$2"
}

check "the C library and the Unity package, on Linux and under wine" from_c # The longest starts first.
check "only GLM: configure with BUILD_TESTING=OFF, build and install" as_a_packager
check "only GLM: the tests are skipped by default" says "skipping the tests, .*Catch2" "${only_glm[@]}"
check "only GLM: asking for the lab is an error" refuses UNWEDGE_BUILD_EXAMPLES CLI11
check "only GLM: asking for the testbed is an error" refuses UNWEDGE_BUILD_TESTBED CLI11
check "only GLM: asking for the tests is an error" refuses UNWEDGE_BUILD_TESTS Catch2 -DBUILD_TESTING=OFF
check "pkg-config after an install that was then moved" with_pkg_config
check "the manual's FetchContent example" from_the_manual
check "find_package after an install that was then moved" from_install
check "find_package from a CPack archive, with GLM 1.0" from_archive
check "FetchContent from a git URL" consume FetchContent -DUNWEDGE="file://$clone"
check "add_subdirectory" consume add_subdirectory -DUNWEDGE="$clone"
check "add_subdirectory with the parent's GLM target" with_parents_glm
check "add_subdirectory with GLM as a plain folder" with_bare_glm
check "the single header" from_single_header
finish_checks
