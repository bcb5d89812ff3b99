# shellcheck shell=bash
# The headers under other compilers, standards, flags and libraries.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

set_up_lab clang clang-tools python3 g++-mingw-w64-x86-64-win32
need_jolt
need_conda glm glm=1.0

engines=(-isystem /usr/include/bullet -isystem "$deps_dir/jolt/include" -DNDEBUG)
mapfile -t headers < <(cd include && find unwedge -name '*.hpp' | sort)
if [[ -n ${UNWEDGE_PHYSX_DIR:-} ]]; then
  engines+=(-isystem "$UNWEDGE_PHYSX_DIR/include" -DUNWEDGE_WITH_PHYSX)
else
  say "UNWEDGE_PHYSX_DIR is not set, so the PhysX headers are left out"
  mapfile -t headers < <(printf '%s\n' "${headers[@]}" | grep -v physx)
fi
mapfile -t engineless < <(printf '%s\n' "${headers[@]}" | grep -v /backends/)
includes() { printf '#include <%s>\n' "$@"; }

alone() {
  includes "$1" "$1" | g++ "${strict[@]}" "${engines[@]}" -fsyntax-only -x c++ -
}

# A definition that lacks `inline` is a duplicate symbol here.
two_units() {
  includes "${headers[@]}" | g++ "${strict[@]}" "${engines[@]}" -c -x c++ - -o first.o
  cp first.o second.o
  g++ -r first.o second.o -o both.o
}

# GLM and the standard library come first, as they do not all survive these macros themselves.
host_macros() {
  {
    (cd "$root/include" && grep -hE '^#include <' "${engineless[@]}" "$root/examples/quickstart.cpp") | grep -v '<unwedge/'
    includes portability/host_macros.hpp "${engineless[@]}"
    echo "#include \"$root/examples/quickstart.cpp\""
    sed -nE 's/^#define ([A-Za-z]+).*/#ifndef \1\n#error unwedge undefined \1\n#endif/p' "$root/tests/portability/host_macros.hpp"
  } >macros.cpp
  "$1" "${strict[@]}" -fsyntax-only macros.cpp
}

# one_error COMPILER MISTAKE CALL
one_error() {
  if "$1" "${strict[@]}" -fsyntax-only "-D$2" "$root/tests/portability/one_step.cpp" 2>errors; then fail "it compiled"; fi
  cat errors
  [[ $(grep -c 'error:' errors) == 1 ]]
  grep -q "error:.*unwedge: the backend needs .* $3(" errors
}

# frees_a_character COMPILER FLAG...: with every header in a second unit, and the guard in double as well.
frees_a_character() {
  {
    includes "${engineless[@]}"
    echo 'template class unwedge::testing::BasicMockCharacter<double>;'
    echo 'auto f(unwedge::BasicGuard<double>& g, unwedge::testing::BasicMockWorld<double>& w) { return g.step(w, {}); }'
  } >second.cpp
  "$1" "${strict[@]}" "${@:2}" "$root/examples/quickstart.cpp" second.cpp -o quickstart
  ./quickstart
}

# The game's file must not link alone, and must work with the one that holds the logic.
compiled_once() {
  echo '#include <unwedge/unwedge.hpp>' | "$1" "${strict[@]}" -DUNWEDGE_IMPLEMENTATION -c -x c++ - -o logic.o
  "$1" "${strict[@]}" -DUNWEDGE_SEPARATE_COMPILATION -c "$root/examples/quickstart.cpp" -o game.o
  if "$1" game.o -o alone 2>/dev/null; then fail "the game's file holds the logic too"; fi
  "$1" game.o logic.o -o quickstart
  ./quickstart
}

single_header_with_engines() {
  "$root/scripts/single_header.py" unwedge.hpp
  echo '#include "unwedge.hpp"' | g++ -std=c++17 "${engines[@]}" -DUNWEDGE_WITH_{TESTING,BULLET,JOLT,ODE} \
    -DUNWEDGE_C_IMPLEMENTATION -fsyntax-only -x c++ -
}

# windows.h makes `near` and `far` macros. Microsoft's adds `min` and `max`, which MinGW's leaves out in C++. MinGW's standard
# library does not survive those, so that and GLM come first.
after_windows_h() {
  mkdir glm_alone
  ln -s /usr/include/glm glm_alone/glm
  {
    (cd "$root/include" && grep -hE '^#include <' "$@") | grep -v '<unwedge/'
    printf '%s\n' '#include <windows.h>' '#define min(a, b) ((a) < (b) ? (a) : (b))' '#define max(a, b) ((a) > (b) ? (a) : (b))'
    printf '#include "%s"\n' "$@"
  } >game.cpp
  x86_64-w64-mingw32-g++ "${strict[@]}" -isystem glm_alone -fsyntax-only game.cpp
}

# In C++17 mode, MSVC refuses a lambda that reads a local constant which it does not capture (C3493).
no_lambda_that_msvc_refuses() {
  local constant='varDecl(hasLocalStorage(), hasType(isConstQualified()), unless(parmVarDecl()), unless(hasAncestor(lambdaExpr())))'
  local uncaptured="forEachDescendant(declRefExpr(to(varDecl($constant).bind(\"it\")))), unless(hasAnyCapture(capturesVar(equalsBoundNode(\"it\"))))"
  {
    includes "${headers[@]}"
    printf '#include "%s"\n' "$root"/examples/recipes/*.hpp "$root"/bindings/c/*.cpp
    echo 'inline int planted() { constexpr int one = 1; return [] { return one; }(); }'
  } >all.cpp
  clang-query -c 'set output diag' -c "match lambdaExpr(isExpansionInFileMatching(\"/unwedge/|bindings/|examples/|all.cpp\"), $uncaptured)" \
    all.cpp -- "${strict[@]}" "${engines[@]}" -w >matches
  # The line under a match shows its lambda. One with a default capture is accepted.
  awk '/"root" binds here/ { place = $1; getline line; split(place, at, ":"); if (substr(line, at[3]) !~ /^\[[&=][],]/) print place }' matches | sort -u | tee refused
  [[ $(wc -l <refused) == 1 ]] && grep -q all.cpp refused
}

c99=(-I"$root/include" -std=c99 -pedantic-errors -Wall -Wextra -Wconversion -Wstrict-prototypes -Werror)

for header in "${headers[@]}"; do check "$header alone" alone "$header"; done
check "the samples after windows.h" after_windows_h "${engineless[@]}" "$root"/examples/recipes/*.hpp "$root/examples/quickstart.cpp"
check "no lambda that MSVC refuses" no_lambda_that_msvc_refuses
check "every header in two linked units" two_units
check "the single header with every part" single_header_with_engines
check "clang: the C header in strict C99" clang "${c99[@]}" -fsyntax-only "$root/examples/c/quickstart.c"

for compiler in g++ clang++; do
  check "$compiler: the logic compiled once" compiled_once "$compiler"
  check "$compiler: host macros" host_macros "$compiler"
  check "$compiler: a right backend compiles" "$compiler" "${strict[@]}" -fsyntax-only "$root/tests/portability/one_step.cpp"
  for mistake in NO_RAY:cast_ray RAY_QUALIFIER=:cast_ray MISSPELT_SWEEP:cast_capsule NO_OVERLAP:overlap_capsule \
    SCALAR=double:cast_ray; do
    check "$compiler: one error for ${mistake%:*}" one_error "$compiler" "${mistake%:*}" "${mistake#*:}"
  done
  for flags in "-std=c++17 -fno-exceptions -fno-rtti" -std=c++20 -std=c++2b; do
    read -ra words <<<"$flags"
    check "$compiler $flags" frees_a_character "$compiler" "${words[@]}"
  done
done

glm_settings=(
  "-DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -DGLM_FORCE_INTRINSICS -std=gnu++17"
  "-DGLM_FORCE_EXPLICIT_CTOR -DGLM_FORCE_SIZE_T_LENGTH -DGLM_FORCE_XYZW_ONLY -DGLM_FORCE_QUAT_DATA_WXYZ -DGLM_FORCE_PURE"
  "-DGLM_FORCE_CTOR_INIT -DGLM_FORCE_SWIZZLE -DGLM_FORCE_LEFT_HANDED -DGLM_FORCE_DEPTH_ZERO_TO_ONE -DGLM_FORCE_QUAT_DATA_XYZW"
)
for flags in "${glm_settings[@]}"; do
  read -ra words <<<"$flags"
  check "the system's GLM, $flags" frees_a_character g++ "${words[@]}"
  check "GLM 1.0, $flags" frees_a_character clang++ -isystem "$deps_dir/glm/include" "${words[@]}"
done
finish_checks
