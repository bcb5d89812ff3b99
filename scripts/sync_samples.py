#!/usr/bin/env python3
"""Copy marked regions of compiled sources into the C++ samples of the docs.

A source marks a region with the lines `// [name]` and `// [/name]`. A page puts
`<!-- sample: path/from/root.cpp#name -->` on the line before a cpp fence; without `#name` it takes the whole file.
A cpp fence with no such line is an error, since nothing compiles it.

Figures stand once too: the lines between `<!-- copy: path#name -->` and `<!-- /copy -->` are those that the other
page has between `<!-- [name] -->` and `<!-- [/name] -->`.
"""

import argparse
import re
import sys
import textwrap
from pathlib import Path

FENCE = re.compile(
    r"^(?:[ ]*<!-- sample: (?P<path>[^#\n]+?)(?:#(?P<name>\S+))? -->\n)?"
    r"(?P<indent>[ ]*)```(?:cpp|c\+\+)\n(?P<code>.*?)^[ ]*```$",
    re.MULTILINE | re.DOTALL,
)
COPY = re.compile(
    r"^(?P<indent>)<!-- copy: (?P<path>[^#\n]+)#(?P<name>\S+) -->\n(?P<code>.*?)^<!-- /copy -->$",
    re.MULTILINE | re.DOTALL,
)
MARKER = re.compile(r"\s*(//|<!--) \[/?[\w-]+\]( -->)?\s*")


class SampleError(Exception):
    """A sample that cannot be filled."""


def read_region(source: Path, name: str | None) -> str:
    if not source.is_file():
        raise SampleError(f"there is no file {source}")
    lines = source.read_text(encoding="utf-8").splitlines()
    if name is not None:
        stripped = [line.strip() for line in lines]
        form = "<!-- [{}] -->" if source.suffix == ".md" else "// [{}]"
        start, end = form.format(name), form.format(f"/{name}")
        if stripped.count(start) != 1 or stripped.count(end) != 1 or stripped.index(start) > stripped.index(end):
            raise SampleError(f"{source} needs one '{start}' and then one '{end}'")
        lines = lines[stripped.index(start) : stripped.index(end)]
    code = "\n".join(line for line in lines if not MARKER.fullmatch(line))
    return textwrap.dedent(code).strip("\n") + "\n"


def sync_page(root: Path, page: Path, check: bool) -> list[str]:
    """Fill the page's samples, or with `check` only compare them. Return what is wrong."""
    text = page.read_text(encoding="utf-8")
    problems: list[str] = []

    def fill(fence: re.Match[str]) -> str:
        try:
            if fence["path"] is None:
                raise SampleError("this sample has no '<!-- sample: file#name -->' line before it")
            code = textwrap.indent(read_region(root / fence["path"], fence["name"]), fence["indent"])
            if check and code != fence["code"]:
                raise SampleError("this sample differs from its source; run scripts/sync_samples.py")
        except SampleError as error:
            line = text.count("\n", 0, fence.start()) + 1
            problems.append(f"{page.relative_to(root)}:{line}: {error}")
            return fence[0]
        return text[fence.start() : fence.start("code")] + code + text[fence.end("code") : fence.end()]

    original = text
    text = FENCE.sub(fill, text)
    filled = COPY.sub(fill, text)
    if filled != original:
        page.write_text(filled, encoding="utf-8")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a sample is out of date")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parent.parent, help="the checkout")
    arguments = parser.parse_args()
    root: Path = arguments.root
    pages = sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")])
    problems = [problem for page in pages for problem in sync_page(root, page, arguments.check)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
