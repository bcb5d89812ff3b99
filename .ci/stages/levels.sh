# shellcheck shell=bash
# Roam and errands on a real level: no foul, and guarded agents arrive more often than bare ones. Then two short hunts.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

configure_everything
build unwedge-lab
UNWEDGE_LEVELS_DIR=$build_dir/levels scripts/fetch-levels oa_dm1
level=$build_dir/levels/oa_dm1.obj

"$build_dir/unwedge-lab" roam "$level" --minutes 2
"$build_dir/unwedge-lab" errands "$level" --assist none --assist guard --json >"$scratch/errands.json"
python3 .ci/compare_arrivals.py "$scratch/errands.json"
"$build_dir/unwedge-lab" hunt --seed 1 --count 300 --out "$scratch/findings"
"$build_dir/unwedge-lab" hunt --seed 2 --count 300 --unity-queries --host jolt-virtual --host jolt-rigid --out "$scratch/findings"
