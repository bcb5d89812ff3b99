"""Fails if a public member in Godot's class reference files has no description."""

import sys
from xml.etree import ElementTree


def members_without_help(path: str) -> list[str]:
    reference = ElementTree.parse(path).getroot()
    members = [each for tag in ("member", "method", "signal", "constant") for each in reference.iter(tag)]
    if not members:
        return [f"{path}: no members"]
    public = [each for each in members if not each.attrib["name"].startswith("_")]
    return [f"{path}: {each.attrib['name']}" for each in public if not "".join(each.itertext()).strip()]


if __name__ == "__main__":
    missing = [member for path in sys.argv[1:] for member in members_without_help(path)]
    sys.exit("\n".join(["No help for", *missing]) if missing else 0)
