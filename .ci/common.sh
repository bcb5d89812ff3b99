# shellcheck shell=bash
# Sourced by every stage. A stage runs in the checkout, with a scratch folder outside it.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib/setup.sh"
cd "$root"

scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT

# The flags under which the library promises no warning and the same bits.
# shellcheck disable=SC2034
strict=(-I"$root/include" -I"$root/tests" -std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -ffp-contract=off)

# configure_everything [CMAKE_OPTION...]: with every optional part, so that a missing one is an error.
configure_everything() {
  set_up_tests pkg-config libglfw3-dev libimgui-dev libstb-dev libgl-dev libgl1-mesa-dri xvfb xdotool \
    mono-mcs mono-runtime
  need_jolt || fail "CI needs Jolt"
  configure -DUNWEDGE_WERROR=ON -DUNWEDGE_REQUIRE_ENGINES=ON -DUNWEDGE_BUILD_TESTBED=ON -DUNWEDGE_BUILD_EXAMPLES=ON \
    -DUNWEDGE_BUILD_TESTS=ON -DUNWEDGE_REQUIRE_MONO=ON "$@"
}

# Installs Catch2 3 and GLM 1.0, and fills `newer_libraries` with the CMake options that choose them.
need_newer_libraries() {
  need_conda glm glm=1.0
  need_conda catch2 catch2=3
  local runtime=$deps_dir/catch2/lib # conda-forge builds Catch2 against its own, newer C++ runtime.
  # shellcheck disable=SC2034
  newer_libraries=(-Dglm_ROOT="$deps_dir/glm" -DCatch2_ROOT="$deps_dir/catch2"
    "-DCMAKE_EXE_LINKER_FLAGS=-L'$runtime' -Wl,-rpath,'$runtime'")
}

# check NAME COMMAND...: runs the command in an empty folder once a core is free. Its output shows only if it fails.
check_count=0
check() {
  local name=$1 log=$scratch/check-$((++check_count)).log
  shift
  while (($(jobs -pr | wc -l) >= job_count)); do wait -n || true; done
  (
    set +e
    (
      set -e
      work=$(mktemp -d -p "$scratch")
      cd "$work"
      "$@"
    ) >"$log" 2>&1
    # shellcheck disable=SC2181 # Testing the subshell itself would switch its `set -e` off.
    if (($? == 0)); then
      echo "ok      $name"
      touch "$log.passed"
    else
      printf 'FAILED  %s\n%s\n' "$name" "$(head -n 60 "$log")"
    fi
  ) &
}

# Waits for the checks, and fails unless all passed.
finish_checks() {
  wait
  local passed
  passed=$(find "$scratch" -maxdepth 1 -name 'check-*.passed' | wc -l)
  echo "$passed passed, $((check_count - passed)) failed"
  ((passed == check_count))
}
