"""scripts/sync_samples.py, run as a user runs it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "sync_samples.py"
SOURCE = "int main() {\n  // [outer]\n  f();\n  // [inner]\n  g('\\n');\n  // [/inner]\n  // [/outer]\n}\n"


class SyncSamples(unittest.TestCase):
    def sync(self, page: str, *options: str) -> tuple[int, str, str]:
        """The exit code, the messages and the page afterwards."""
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            (root / "a.cpp").write_text(SOURCE)
            (root / "b.md").write_text("<!-- [table] -->\n| 7 |\n<!-- [/table] -->\n")
            (root / "README.md").write_text(page)
            command = [sys.executable, str(SCRIPT), "--root", folder, *options]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            return done.returncode, done.stderr, (root / "README.md").read_text()

    def test_fills_a_region_without_its_indent_or_inner_markers(self) -> None:
        filled = "<!-- sample: a.cpp#outer -->\n```cpp\nf();\ng('\\n');\n```\ntext\n"
        self.assertEqual(self.sync("<!-- sample: a.cpp#outer -->\n```cpp\n```\ntext\n"), (0, "", filled))
        self.assertEqual(self.sync(filled, "--check"), (0, "", filled))

    def test_copies_figures_from_another_page(self) -> None:
        stale = "<!-- copy: b.md#table -->\n| 6 |\n<!-- /copy -->\n"
        self.assertEqual(self.sync(stale), (0, "", stale.replace("6", "7")))
        self.assertEqual(self.sync(stale, "--check")[0], 1)

    def test_check_names_each_fault_and_changes_nothing(self) -> None:
        for marker, message in [
            ("<!-- sample: a.cpp#inner -->\n", "differs"),
            ("<!-- sample: a.cpp#other -->\n", "needs one '// [other]'"),
            ("<!-- sample: b.cpp#inner -->\n", "no file"),
            ("", "has no"),
        ]:
            page = f"# Title\n{marker}```cpp\nold();\n```\n"
            code, errors, after = self.sync(page, "--check")
            self.assertEqual((code, after), (1, page))
            self.assertIn("README.md:2: ", errors)
            self.assertIn(message, errors)


if __name__ == "__main__":
    unittest.main()
