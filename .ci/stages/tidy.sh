# shellcheck shell=bash
# clang-tidy on all the C++.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_packages clang
# Catch2 3's small headers are much quicker to check than version 2's single one.
need_newer_libraries
build_dir=$scratch/tidy
configure_everything -DCMAKE_CXX_COMPILER=clang++ "${newer_libraries[@]}"
UNWEDGE_BUILD_DIR=$scratch scripts/tidy

# Between them, the C library's sources include the headers that otherwise only tests do.
"${UNWEDGE_CLANG_TIDY:-clang-tidy-22}" --quiet --checks='-*,bugprone-unchecked-optional-access' bindings/c/*.cpp -- \
  -std=c++17 -Iinclude
