# shellcheck shell=bash
# clang-tidy on all the C++.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_packages clang
# Catch2 3's small headers are much quicker to check than version 2's single one.
need_newer_libraries
build_dir=$scratch
configure_everything -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON "${newer_libraries[@]}"
UNWEDGE_BUILD_DIR=$scratch scripts/tidy
