"""Drives the real testbed with keys and the mouse. UNWEDGE_TESTBED and UNWEDGE_LAB name the two programs."""

import math
import os
import re
import shlex
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop

TESTBED = os.environ["UNWEDGE_TESTBED"]
LAB = os.environ["UNWEDGE_LAB"]
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MIDDLE_OF_VIEW = (620, 130, 1020, 450)
SIDEBAR = (0, 0, 340, 500)
PATIENCE = 90  # Seconds. Nothing here is timed: this only ends a test that would never pass.


def path_in(log: str) -> list[tuple[float, ...]]:
    return [tuple(map(float, point.split(","))) for point in re.findall(r"^[\d.]+ feet \(([^)]*)\)", log, re.M)]


def is_white(r: int, g: int, b: int) -> bool:
    return min(r, g, b) > 235


class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="unwedge testbed ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.desktop = Desktop(self.folder)
        self.addCleanup(self.desktop.close)

    def start(self, *arguments: str) -> None:
        with open(self.folder / "log", "w") as log:
            self.testbed = subprocess.Popen(
                [TESTBED, "--log", *arguments], cwd=self.folder, env=self.desktop.environment, stdout=log, stderr=log
            )
        self.addCleanup(self.testbed.wait)
        self.addCleanup(self.testbed.kill)
        self.wait_until("it runs", lambda: len(self.path()) > 20)
        self.desktop.xdotool("search", "--name", "unwedge testbed", "windowmove", 0, 0, "windowfocus", "--sync")
        self.desktop.xdotool("mousemove", 1200, 500)

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def path(self) -> list[tuple[float, ...]]:
        return path_in(self.log())

    def wait_until(self, what: str, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            if self.testbed.poll() is not None or time.monotonic() > deadline:
                self.fail(f"waited in vain until {what}; the log ends:\n{self.log()[-1500:]}")
            time.sleep(0.1)

    def press_and_wait(self, *keys: str) -> None:
        """Copying the settings prints them, which shows that the keys before it have been dealt with."""
        copies = self.log().count("auto settings")
        self.desktop.xdotool("key", *keys, "c")
        self.wait_until("the keys arrive", lambda: self.log().count("auto settings") > copies)

    def pixels(self, matches: Callable[[int, int, int], bool]) -> int:
        return sum(count for color, count in self.desktop.colors(MIDDLE_OF_VIEW).items() if matches(*color))

    def test_keys_move_the_character_and_it_is_drawn(self) -> None:
        self.start()
        x, _, z = self.path()[-1]
        self.wait_until("the capsule shows", lambda: self.pixels(lambda r, g, b: g > r + 35 and g > b - 10) > 2000)
        self.assertEqual(self.pixels(is_white), 0)
        self.assertGreater(len(self.desktop.colors(SIDEBAR)), 5)

        self.desktop.xdotool("keydown", "d")
        self.wait_until("it walks right", lambda: self.path()[-1][0] > x + 1)
        self.desktop.xdotool("keyup", "d", "key", "r", "keydown", "w")
        self.wait_until("it walks ahead", lambda: self.path()[-1][2] < z - 2)
        self.wait_until("the wanted direction shows", lambda: self.pixels(is_white) > 10)
        self.desktop.xdotool("keyup", "w", "key", "space")
        self.wait_until("it jumps", lambda: max(point[1] for point in self.path()) > 0.5)

        self.press_and_wait("u")
        self.assertIn("Unstuck: back at", self.log())

        self.desktop.xdotool("key", "F10")
        self.assertEqual(self.testbed.wait(PATIENCE), 0)

    def test_pause_and_single_steps(self) -> None:
        self.start()
        self.press_and_wait("p")
        steps = len(self.path())
        self.press_and_wait("n", "n", "n")
        self.press_and_wait()
        self.assertEqual(len(self.path()), steps + 3)

    def test_a_recording_replays_in_the_lab_after_switching_host_and_assist(self) -> None:
        self.start("--host", "bullet-kinematic", "--assist", "none")
        self.press_and_wait("g", "g", "h", "6")
        self.wait_until("it is at the rubble", lambda: self.path()[-1][2] < 0)
        z = self.path()[-1][2]
        self.desktop.xdotool("keydown", "w", "keydown", "space")
        self.wait_until("it is in the rubble", lambda: self.path()[-1][2] < z - 2)
        self.desktop.xdotool("keyup", "w", "keyup", "space", "key", "p", "F5")
        self.wait_until("it is saved", lambda: "unwedge-lab play" in self.log())

        command = shlex.split(self.log().split("unwedge-lab ")[1].splitlines()[0])
        self.assertIn("guard", command)
        self.assertNotIn("bullet-kinematic", command)
        lab = subprocess.run([LAB, *command, "--log"], cwd=self.folder, capture_output=True, text=True, check=True)
        replay = path_in(lab.stdout)
        self.assertGreater(math.dist(replay[0], replay[-1]), 1)
        self.assertLess(max(map(math.dist, replay, self.path()[-len(replay):])), 0.052)

    def test_a_slider_changes_what_is_copied(self) -> None:
        self.start()
        self.click(80, 19)  # The settings' tab.
        self.click(280, 48)  # The search box.
        self.desktop.xdotool("type", "--delay", 150, "cooldown")
        self.click(285, 143)  # The one slider that is left.
        self.press_and_wait()
        self.assertRegex(self.log(), r"settings\.cooldown = 1\.\d+F;")
        self.assertLess(math.dist(self.path()[0], self.path()[-1]), 0.05, "typing must not walk")

    def click(self, x: int, y: int) -> None:
        """Dear ImGui needs a frame for each part of a click. One frame holds at most 15 steps."""
        for event in (("mousemove", x, y), ("mousedown", 1), ("mouseup", 1)):
            self.desktop.xdotool(*event)
            enough = len(self.path()) + 31
            self.wait_until("a frame passes", lambda: len(self.path()) > enough)

    def test_a_scene_plays_its_script(self) -> None:
        self.start(str(EXAMPLES / "scenes" / "crevice-70.json"))
        self.wait_until("it is out of the crevice", lambda: self.path()[-1][0] > 3)

    def test_a_right_click_walks_there_on_a_level(self) -> None:
        self.start(str(EXAMPLES / "levels" / "rubble.obj"))
        x = self.path()[-1][0]
        self.desktop.xdotool("mousemove", 1000, 330, "sleep", 0.5, "mousedown", 3)
        self.wait_until("it walks right", lambda: self.path()[-1][0] > x + 0.5)


class RefusalTest(unittest.TestCase):
    def refusal(self, *arguments: str) -> str:
        environment = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        environment["XDG_RUNTIME_DIR"] = ""
        command = [TESTBED, *arguments]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 2)
        return result.stderr

    def test_a_missing_file_is_named(self) -> None:
        self.assertIn("no such scene.json", self.refusal("no such scene.json"))

    def test_an_unknown_host_is_named(self) -> None:
        self.assertIn("havok", self.refusal("--host", "havok"))

    def test_a_missing_display_is_explained(self) -> None:
        self.assertIn("cannot open a window", self.refusal())


if __name__ == "__main__":
    unittest.main()
