"""Runs the lab, named by the first argument, under a cap on its memory."""

import json
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LAB = sys.argv.pop(1)
BAD_INPUT = 2
SCENE_START = ('{"format": 1, "character": {"radius": 0.5, "height": 2, "speed": 5, "start": [0, 0, 0]}, '
               '"script": [{"seconds": 0.1}], "shapes": [')


def run_lab(megabytes: int, *arguments: str) -> subprocess.CompletedProcess[str]:
    def set_cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    return subprocess.run([LAB, *arguments], preexec_fn=set_cap, capture_output=True, text=True, check=False)


def flat_level(cells: int) -> str:
    row = cells + 1
    vertices = [f"v {x} 0 {z}\n" for x in range(row) for z in range(row)]
    firsts = (x * row + z + 1 for x in range(cells) for z in range(cells))
    return "".join(vertices + [f"f {a} {a + 1} {a + row + 1} {a + row}\n" for a in firsts])


class MemoryCap(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return str(self.folder / name)

    def test_too_many_shapes_are_refused_before_they_are_built(self) -> None:
        boxes = ",".join(['{"type":"box","center":[0,0,0],"half":[1,1,1]}'] * 1_300_000)
        result = run_lab(1000, "play", self.write("boxes.json", SCENE_START + boxes + "]}"))
        self.assertEqual(result.returncode, BAD_INPUT)
        self.assertIn("more shapes than the limit", result.stderr)

    def test_a_legal_level_runs_or_is_out_of_memory_with_a_message(self) -> None:
        played = run_lab(1000, "play", self.write("empty.json", SCENE_START + "]}"), "--assist=none", "--json")
        level = self.write("flat.obj", flat_level(400))
        self.write("flat.spawns.json", "[[5, 1, 5]]")
        least = next(cap for cap in range(10, 1000, 10) if run_lab(cap, "--help").returncode == 0)
        for run in json.loads(played.stdout)["runs"]:
            roam = ["roam", level, "--host", run["host"], "--assist=none", "--minutes=0.01"]
            caps = iter(range(least, 1000, 15))
            refusals = 0
            while (result := run_lab(next(caps), *roam)).returncode != 0:
                self.assertEqual(result.returncode, BAD_INPUT, run["host"])
                self.assertIn("out of memory", result.stderr)
                refusals += 1
            self.assertGreater(refusals, 0)


if __name__ == "__main__":
    unittest.main()
