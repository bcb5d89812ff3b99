"""scripts/check_includes.py, run as a user runs it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_includes.py"


class CheckIncludes(unittest.TestCase):
    def check(self, header: str, included: str) -> tuple[int, str]:
        """The exit code and the messages, for a library of one header in detail/."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "include" / "unwedge" / "detail" / header
            file.parent.mkdir(parents=True)
            file.write_text(f"#include <cmath>\n#include {included}\n")
            command = [sys.executable, str(SCRIPT), "--root", folder]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            return done.returncode, done.stderr

    def test_accepts_the_layers_below(self) -> None:
        for header, included in [
            ("world/a.hpp", "<unwedge/settings.hpp>"),
            ("gate/a.hpp", "<unwedge/detail/sense/b.hpp>"),
            ("propose/a.hpp", "<unwedge/detail/propose/state.hpp>"),
            ("propose/a.hpp", "<unwedge/detail/propose/search/b.hpp>"),
            ("classic.hpp", "<unwedge/detail/world/b.hpp>"),
            ("step.hpp", "<unwedge/detail/propose/b.hpp>"),
        ]:
            self.assertEqual(self.check(header, included), (0, ""))

    def test_names_each_include_that_breaks_the_order(self) -> None:
        for header, included in [
            ("math/a.hpp", "<unwedge/types.hpp>"),
            ("world/a.hpp", "<unwedge/guard.hpp>"),
            ("world/a.hpp", "<unwedge/detail/sense/b.hpp>"),
            ("sense/a.hpp", '"../gate/b.hpp"'),
            ("gate/a.hpp", "<unwedge/detail/propose/state.hpp>"),
            ("gate/a.hpp", "<unwedge/detail/memory.hpp>"),
            ("propose/a.hpp", "<unwedge/detail/propose/b.hpp>"),
            ("propose/search/a.hpp", "<unwedge/detail/propose/b.hpp>"),
            ("classic.hpp", "<unwedge/detail/sense/b.hpp>"),
            ("other/a.hpp", "<unwedge/detail/math/b.hpp>"),
        ]:
            code, errors = self.check(header, included)
            self.assertEqual(code, 1, f"{header} includes {included}")
            self.assertIn(f"detail/{header}:2: ", errors)


if __name__ == "__main__":
    unittest.main()
