#!/usr/bin/env python3
"""Checks the layout of the unpacked Unity package, whose folder is the argument. It does not run Unity."""

import json
import re
import sys
from pathlib import Path

# Users' scenes hold this id. If it changes, each of them loses its component.
COMPONENT_ID = "5abd1d0cd8c45b15a361b81e0adcd23e"


def main(package: Path) -> None:
    manifest = json.loads((package / "package.json").read_text())
    assert re.fullmatch(r"[a-z]+(\.[a-z]+){2}", manifest["name"])
    assert re.fullmatch(r"\d+\.\d+\.\d+", manifest["version"])
    assert manifest["samples"] and all(any((package / each["path"]).glob("*.cs")) for each in manifest["samples"])
    assert json.loads((package / "Runtime/Unwedge.asmdef").read_text())["allowUnsafeCode"]
    assert (package / "Runtime/Motor.cs").is_file()

    # Unity ignores whatever has no .meta file in a package, and warns of a .meta file that has nothing beside it.
    metas = {path.with_suffix(""): path.read_text() for path in package.rglob("*.meta")}
    for path in package.rglob("*"):
        hidden = path.is_dir() and "~" in str(path.relative_to(package))
        assert path.suffix == ".meta" or hidden or path in metas, f"{path} has no .meta file"
    for path, meta in metas.items():
        assert path.exists() and ("folderAsset: yes" in meta) == path.is_dir(), f"{path}.meta is astray"
    ids = {path: re.findall(r"^guid: ([0-9a-f]{32})$", meta, re.M)[0] for path, meta in metas.items()}
    assert len(set(ids.values())) == len(ids), "two files share an id"
    assert ids[package / "Runtime/UnwedgeCharacter.cs"] == COMPONENT_ID

    for system, library, target in (("Linux", "libunwedge_c.so", "Linux64"), ("Windows", "unwedge_c.dll", "Win64")):
        meta = metas[package / "Plugins" / system / library]
        assert f"OS: {system}\n" in meta and f"Standalone: {target}\n" in meta, f"{library} is for another system"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
