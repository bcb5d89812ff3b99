# shellcheck shell=bash
# The mock-world replay gives the pinned hash with every compiler and on every machine.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_packages g++ clang libglm-dev g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-win32 wine wine64
need_conda glm glm=1.0

# Cross compilers must see GLM and none of this machine's other headers.
mkdir "$scratch/glm"
ln -s /usr/include/glm "$scratch/glm/glm"

under_wine() {
  export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  trap 'wineserver --wait' EXIT
  wine "$@"
}

# replay RUNNER COMPILER FLAG...
replay() {
  local sources=("$root"/tests/properties/{replay,harness/trials,harness/guard_under_test}.cpp)
  "${@:2}" "${strict[@]}" -I"$root/tools/lab" -isystem "$scratch/glm" "${sources[@]}" -o replay.exe
  "$1" ./replay.exe "$(<"$root/tests/properties/replay.hash")"
}

check "Windows: mingw -O2, under wine" replay under_wine x86_64-w64-mingw32-g++ -O2 -static
check "AArch64: g++ -O2, under qemu" replay qemu-aarch64 aarch64-linux-gnu-g++ -O2 -static
for compiler in g++ clang++; do
  for level in -O0 -O2; do check "$compiler $level" replay env "$compiler" "$level"; done
done
check "clang++ -O3 -march=native, GLM 1.0" replay env clang++ -O3 -march=native -isystem "$deps_dir/glm/include"
finish_checks
