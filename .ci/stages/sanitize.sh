# shellcheck shell=bash
# The tests under AddressSanitizer and UndefinedBehaviorSanitizer, and the crowd under ThreadSanitizer.
# This is also the build of everything with clang, Catch2 3 and GLM 1.0.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

set_up_tests clang libclang-rt-dev
need_newer_libraries

cmake --preset sanitize -G Ninja -DUNWEDGE_REQUIRE_ENGINES=ON "${newer_libraries[@]}" | tee "$scratch/configure.log"
grep -q 'with Catch2 3' "$scratch/configure.log" || fail "the build did not take Catch2 3"
cmake --build --preset sanitize --parallel "$job_count"
ctest --preset sanitize --parallel "$job_count"

say "ThreadSanitizer"
clang++ "${strict[@]}" -Itools/lab -O1 -gline-tables-only -fsanitize=thread -pthread \
  tests/properties/{crowd,harness/trials,harness/guard_under_test}.cpp -o "$scratch/crowd"
"$scratch/crowd"
