#!/usr/bin/env python3
"""Checks that each layer of include/unwedge/detail/ includes only the layers below it."""

import argparse
import posixpath
import re
import sys
from pathlib import Path

LAYERS = ("math", "world", "sense", "gate", "propose")
# The public headers that hold data and no logic of the guard.
DATA_HEADERS = ("backend.hpp", "corner_kind.hpp", "input.hpp", "output.hpp", "settings.hpp", "types.hpp")
INCLUDE = re.compile(r'\s*#\s*include\s*(?:<unwedge/([^>]+)>|"([^"]+)")')


def allowed_for(header: str) -> tuple[str, ...] | None:
    """How the paths that `header` may include begin, or None for any. Paths are relative to include/unwedge/."""
    layer, _, rest = header.removeprefix("detail/").partition("/")
    if header == "detail/classic.hpp":
        return ("detail/math/", "detail/world/", *DATA_HEADERS)
    if not rest:
        return None
    if layer == "setup":  # The setup check watches the guard from outside, and may not use its answers.
        return ("detail/math/", "detail/world/", "detail/sense/", "detail/setup/", *DATA_HEADERS)
    if layer == "motor":  # The motor stands round the whole guard.
        return None
    if layer == "agent":  # Agents' detours and queueing. Nothing that a player runs may depend on them.
        shared = (f"detail/{name}/" for name in LAYERS[:-1])
        return (*shared, "detail/propose/state.hpp", "detail/agent/", *DATA_HEADERS)
    if layer not in LAYERS:
        return ()
    if layer == "math":
        return ("detail/math/",)
    below = tuple(f"detail/{name}/" for name in LAYERS[: LAYERS.index(layer)])
    own = ("detail/propose/state.hpp", "detail/propose/search/") if layer == "propose" else (f"detail/{layer}/",)
    return (*below, *own, *DATA_HEADERS)


def faults_in(library: Path, file: Path) -> list[str]:
    header = file.relative_to(library).as_posix()
    allowed = allowed_for(header)
    faults = []
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        match = INCLUDE.match(line)
        if match is None or allowed is None:
            continue
        included = posixpath.normpath(match[1] or posixpath.join(posixpath.dirname(header), match[2]))
        if not included.startswith(allowed):
            choices = ", ".join(allowed) or "nothing, since its folder is no layer"
            faults.append(f"include/unwedge/{header}:{number}: includes {included}, but may include {choices}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[1], help="the checkout")
    library = parser.parse_args().root / "include" / "unwedge"
    files = sorted((library / "detail").rglob("*.hpp"))
    faults = [fault for file in files for fault in faults_in(library, file)] if files else [f"no headers in {library}"]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
