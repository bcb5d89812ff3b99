#!/usr/bin/env python3
"""Join the library's headers into one file, which needs only GLM."""

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "unwedge"
OWN_INCLUDE = re.compile(r"^#include <unwedge/(.+)>.*\n", re.MULTILINE)
PRAGMA_ONCE = re.compile(r"^#pragma once\n", re.MULTILINE)


def optional_parts() -> dict[str, list[Path]]:
    """The headers that each macro switches on."""
    parts = {"UNWEDGE_WITH_TESTING": sorted(HEADERS.glob("testing/*.hpp"))}
    for backend in sorted(HEADERS.glob("backends/*.hpp")):
        parts[f"UNWEDGE_WITH_{backend.stem.upper()}"] = [backend]
    parts["UNWEDGE_C_IMPLEMENTATION"] = [HEADERS / "c/detail/exports.hpp"]
    return parts


def in_include_order(headers: list[Path]) -> list[Path]:
    """The headers and all that they include, each after what it needs."""
    ordered: list[Path] = []
    seen: set[Path] = set()  # The C header and its implementation include each other.

    def visit(header: Path) -> None:
        if header not in seen:
            seen.add(header)
            for name in OWN_INCLUDE.findall(header.read_text(encoding="utf-8")):
                visit(HEADERS / name)
            ordered.append(header)

    for header in headers:
        visit(header)
    return ordered


def body(header: Path) -> str:
    text = OWN_INCLUDE.sub("", PRAGMA_ONCE.sub("", header.read_text(encoding="utf-8")))
    return f"\n// ---- unwedge/{header.relative_to(HEADERS).as_posix()}\n{text}"


def single_header() -> str:
    core = in_include_order(sorted(HEADERS.glob("*.hpp")))
    parts = optional_parts()
    switches: dict[Path, list[str]] = {}
    for macro, headers in parts.items():
        for header in in_include_order(headers):
            if header not in core:
                switches.setdefault(header, []).append(f"defined({macro})")

    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    text = "// unwedge in one file, made by scripts/single_header.py. For the optional parts, define first:\n"
    text += "".join(f"//   {macro}\n" for macro in parts)
    text += f"/*\n{licence}*/\n#pragma once\n"
    text += "".join(body(header) for header in core)
    text += "".join(f"\n#if {' || '.join(tests)}{body(header)}#endif\n" for header, tests in switches.items())
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the file to write, such as build/unwedge.hpp")
    output: Path = parser.parse_args().output
    if HEADERS in output.resolve().parents:
        parser.error("the output would land among the headers that it is made from")
    text = single_header()
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(text, encoding="utf-8")
    except OSError as error:
        parser.error(f"cannot write {output}: {error.strerror}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
