# shellcheck shell=bash
# The Godot addon's zip, installed in an empty project: its tests on both physics servers, the editor, and the demo.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
source "$root/scripts/lib/godot.sh"

need_godot
need_packages "${UNWEDGE_CLANG_TIDY:-clang-tidy-22}"
scripts/godot-addon -DUNWEDGE_WERROR=ON -DUNWEDGE_GODOT_TESTS=ON
out=$build_dir/godot

# Godot exits with 0 after most errors.
quietly() {
  "$@" 2>&1 | tee log
  if grep -E '^(SCRIPT ERROR|ERROR|WARNING)' log | grep -v 'Jolt Physics job system'; then fail "Godot complained"; fi
}

# install FOLDER: makes a copy of that project here, with the zip in it.
install() {
  cp -r "$1/." .
  cmake -E tar xf "$out"/unwedge-godot-*.zip
  mv unwedge-*/addons .
}

# suite SERVER SCRIPT [ARGUMENT...]
suite() {
  install "$root/tests/godot"
  cp "$out/linux/unwedge_conformance.so" .
  printf '[physics]\n3d/physics_engine="%s"\n' "$1" >override.cfg
  quietly import_project .
  [[ $2 != no_library_test ]] || rm addons/unwedge/bin/*
  timeout 600 "$GODOT" --headless --fixed-fps 60 -s "res://$2.gd" -- --scenes="$root/examples/scenes" "${@:3}" | tee "$scratch/$1 $2.txt"
  grep -q ' 0 failed checks' "$scratch/$1 $2.txt"
}

demo_runs() {
  install "$root/bindings/godot/demo"
  quietly import_project .
  quietly "$GODOT" --headless --fixed-fps 60 --quit-after 600
  quietly "$GODOT" --headless --fixed-fps 60 side_by_side.tscn
  grep -E 'Stairs: without at \(1\..*with at \(1[01]\.' log
}

# Every property, method and signal that a game sees.
all_has_help() {
  install "$root/bindings/godot/demo"
  quietly import_project .
  mkdir help
  "$GODOT" --headless --doctool help --gdscript-docs res://addons/unwedge
  python3 "$root/tests/godot/check_help.py" help/Unwedge{Body3D,RigidBody3D,Settings}.xml
}

needs_no_other_library() {
  x86_64-w64-mingw32-objdump -p "$out/addons/unwedge/bin/unwedge_godot.dll" >dump
  grep -q unwedge_init dump
  if grep 'DLL Name' dump | grep -viE 'kernel32|msvcrt'; then fail "the Windows library needs another DLL"; fi
  if objdump -p "$out/addons/unwedge/bin/unwedge_godot.so" | grep NEEDED | grep -vE 'lib[cm]\.so|ld-linux'; then
    fail "the Linux library needs another"
  fi
}

for server in "Jolt Physics" GodotPhysics3D; do
  for script in scenes_test stairs_test body_test conformance_test; do check "$server: $script" suite "$server" "$script"; done
done
check "without the native library" suite "Jolt Physics" no_library_test
check "the demo" demo_runs
check "the editor's help" all_has_help
check "the libraries stand alone" needs_no_other_library
for source in "$root"/bindings/godot/src/*.cpp "$root"/tests/godot/*.cpp; do
  check "clang-tidy ${source##*/}" "${UNWEDGE_CLANG_TIDY:-clang-tidy-22}" --quiet -p "$out/linux" "$source"
done
wait
grep -HE 'scenes, |crossings' "$scratch"/*.txt | sed "s|$scratch/||" || true
finish_checks
