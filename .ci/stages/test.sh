# shellcheck shell=bash
# Every test and scene, on every engine, with warnings as errors.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

configure_everything
scripts/test --output-junit "$scratch/results.xml"
grep -Eiq '<testcase name="[^"]*jolt[^"]*".* status="run"' "$scratch/results.xml" || fail "Jolt's tests did not run"
grep -Eq '<testcase name="quickstart_c".* status="run"' "$scratch/results.xml" || fail "the quick start in C did not run"
