#!/usr/bin/env python3
"""Build the package for Unity's Package Manager, with the native library for Linux and for Windows on x86-64.

It runs on such a Linux, and needs CMake, g++, MinGW (Debian: g++-mingw-w64-x86-64-win32) and GLM.
"""

import argparse
import io
import json
import platform
import re
import subprocess
import sys
import tarfile
import uuid
from pathlib import Path, PurePosixPath
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
NAME = "com.unwedge.unwedge"


class System(NamedTuple):
    library: str
    target: str  # Unity's name for its player.
    options: tuple[str, ...]


MINGW = ("-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++")
SYSTEMS = {"Linux": System("libunwedge_c.so", "Linux64", ()), "Windows": System("unwedge_c.dll", "Win64", MINGW)}

PLUGIN_IMPORTER = """PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {target}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter"}


def build_library(system: str, folder: Path, build_type: str) -> bytes:
    build = folder / system
    options = [f"-DCMAKE_BUILD_TYPE={build_type}", f"-DUNWEDGE_GLM_INCLUDE_DIR={folder / 'include'}"]
    options += ["-DUNWEDGE_BUILD_C=ON", "-DCMAKE_SHARED_LINKER_FLAGS=-s", *SYSTEMS[system].options]
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(build), "--preset", "library", *options], check=True)
    subprocess.run(["cmake", "--build", str(build), "--target", "unwedge_c"], check=True)
    return (build / SYSTEMS[system].library).read_bytes()


def manifest(version: str) -> bytes:
    sample = {"displayName": "Crevice", "description": "A character in a steep V.", "path": "Samples~/Crevice"}
    fields = {
        "name": NAME,
        "version": version,
        "displayName": "unwedge",
        "description": "Keeps game characters from getting wedged.",
        "unity": "2021.3",
        "dependencies": {"com.unity.modules.physics": "1.0.0"},
        "samples": [sample],
    }
    return (json.dumps(fields, indent=2) + "\n").encode()


def meta_of(path: PurePosixPath, is_folder: bool) -> bytes:
    """Scenes refer to a script by this id. It follows from the path alone, so it outlasts an upgrade."""
    text = f"fileFormatVersion: 2\nguid: {uuid.uuid5(uuid.NAMESPACE_URL, f'{NAME}/{path}').hex}\n"
    if is_folder:
        text += "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    elif path.parts[0] == "Plugins":
        text += PLUGIN_IMPORTER.format(system=path.parent.name, target=SYSTEMS[path.parent.name].target)
    else:
        text += f"{IMPORTERS.get(path.suffix, 'TextScriptImporter')}:\n  externalObjects: {{}}\n"
    return text.encode()


def with_metas(files: dict[str, bytes]) -> dict[str, bytes]:
    """Unity passes over a folder whose name ends in a tilde, until the user imports a sample from it."""
    paths = [PurePosixPath(name) for name in files]
    folders = {folder for path in paths for folder in path.parents if folder.name and "~" not in str(folder)}
    return files | {f"{path}.meta": meta_of(path, path in folders) for path in [*paths, *folders]}


def write_archive(files: dict[str, bytes], archive: Path) -> None:
    with tarfile.open(archive, "w:gz") as tar:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))


def make_package(folder: Path, glm: Path, build_type: str) -> Path:
    # The cross compiler must see GLM, and none of the headers that lie beside it.
    link = folder / "include" / "glm"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(glm / "glm")

    header = (ROOT / "include/unwedge/version.hpp").read_text(encoding="utf-8")
    version = ".".join(re.findall(r"#define UNWEDGE_VERSION_[A-Z]+ (\d+)", header))
    files = {"package.json": manifest(version), "LICENSE.md": (ROOT / "LICENSE").read_bytes()}
    unity = ROOT / "bindings/unity"
    for source in [*(ROOT / "bindings/csharp").iterdir(), *unity.glob("*.cs")]:
        files[f"Runtime/{source.name}"] = source.read_bytes()
    for source in unity.glob("Samples~/*/*"):
        files[source.relative_to(unity).as_posix()] = source.read_bytes()
    for name, system in SYSTEMS.items():
        files[f"Plugins/{name}/{system.library}"] = build_library(name, folder, build_type)
    archive = folder / f"{NAME}-{version}.tgz"
    write_archive(with_metas(files), archive)
    return archive


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build-unity", help="default: build-unity")
    parser.add_argument("--glm", type=Path, default=Path("/usr/include"), help="the folder that holds glm/glm.hpp")
    parser.add_argument("--build-type", default="Release", help="CMake's; default: Release")
    arguments = parser.parse_args()
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        parser.error("this script runs on Linux on x86-64; docs/unity.md says what to do elsewhere")
    if not (arguments.glm / "glm/glm.hpp").is_file():
        parser.error(f"{arguments.glm} does not hold glm/glm.hpp; name GLM's folder with --glm")
    try:
        print(make_package(arguments.build_dir.resolve(), arguments.glm.resolve(), arguments.build_type))
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
