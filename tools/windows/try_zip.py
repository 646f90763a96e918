"""Unpacks the Windows zip and uses it as a person would. Run it through with-wine.

    try_zip.py ZIP LINUX_PELAGE STAND_IN_ENCODER [ARGUMENTS OF UNITTEST]

Screenshots of the window are left beside the zip.
"""

import json
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

ZIP, LINUX, ENCODER = (Path(word).resolve() for word in sys.argv[1:4])
ROOT = Path(__file__).resolve().parents[2]
MODEL = "岩 ソ.glb"  # in Shift JIS, the second letter would end in a backslash
COAT = ["--set", "fur.count=30000", "--set", "fur.width=0.004", "--set", "fur.length=0.15"]
LIGHT = ["--set", "fur.count=5000", "--size", "161x91"]
PATIENCE = 120  # s

work = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
home = Path(work.name) / "毛皮 テスト"
programs = home / ZIP.stem


def setUpModule() -> None:
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(home)
    shutil.copy(ROOT / "assets/ruins/rubble.glb", home / MODEL)


def command(*words: str, program: str = "pelage.com") -> list[str]:
    return ["wine", str(programs / program), *words]


def pelage(*words: str, program: str = "pelage.com") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(*words, program=program), cwd=home, stdin=subprocess.DEVNULL,
                          capture_output=True, encoding="utf-8", timeout=5 * PATIENCE)


def pixels(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("RGB"), dtype=float)


def decibels(a: np.ndarray, b: np.ndarray) -> float:
    error = np.mean((a - b) ** 2)
    return float(10 * np.log10(255**2 / error)) if error else float("inf")


def wait_until(done: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


class Console:
    """A Windows program, run in a terminal with Pelage on its PATH."""

    def __init__(self, *words: str) -> None:
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(home)
            os.environ["WINEPATH"] = "Z:" + str(programs)
            os.execvp("wine", ["wine", *words])
        self.bytes = b""

    def read(self) -> bool:
        """False once the terminal has closed."""
        try:
            while select.select([self.terminal], [], [], 0)[0]:
                self.bytes += os.read(self.terminal, 4096)
        except OSError:
            return False
        return True

    def finish(self) -> tuple[int, str]:
        """The exit status, and what was shown, less its spaces."""
        wait_until(lambda: not self.read(), "the command to end")
        os.close(self.terminal)
        status = os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])
        return status, re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\s", "", self.bytes.decode())


class Commands(unittest.TestCase):
    def succeeds(self, *words: str, program: str = "pelage.com") -> str:
        result = pelage(*words, program=program)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_it_is_windowed_asks_for_the_fast_gpu_and_needs_only_windows(self) -> None:
        headers = subprocess.check_output(
            ["x86_64-w64-mingw32-objdump", "-p", programs / "pelage.exe"], text=True)
        for words in ("Windows GUI", "NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"):
            self.assertIn(words, headers)
        needed = {name.lower() for name in re.findall(r"DLL Name: (\w+)", headers)}
        self.assertLessEqual(needed, {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32",
                                      "shell32", "user32"})

    def test_a_furred_animal_matches_linux(self) -> None:
        animals = {"colossus": ["--set", "grass.count=20000"]}
        for fox in Path(os.environ.get("PELAGE_TEST_MODELS", home)).glob("**/[Ff]ox.glb"):
            shutil.copy(fox, home / "狐 1.glb")
            animals["狐 1.glb"] = []
        for animal, own in animals.items():
            words = ["render", animal, "--size", "480x270", "--set", "fur.count=100000", *own]
            self.succeeds(*words, "-o", "窓.png")
            subprocess.run([LINUX, *words, "-o", "linux.png"], cwd=home, check=True)
            match = decibels(pixels(home / "窓.png"), pixels(home / "linux.png"))
            print(f"{animal}: {match:.1f} dB", file=sys.stderr)
            self.assertGreater(match, 35)
            shutil.copy(home / "窓.png", ZIP.parent / "wine_render.png")

    def test_both_programs_print_to_a_pipe_and_give_their_status(self) -> None:
        for program in ("pelage.com", "pelage.exe"):
            gpu = json.loads(self.succeeds("info", "--gpu", "--json", program=program))
            self.assertIn("Windows", gpu["system"])
            result = pelage("info", "無い.glb", program=program)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn("無い.glb", result.stderr)

    def test_commands_print_in_a_console(self) -> None:
        status, shown = Console("cmd", "/c", "pelage", "info", MODEL).finish()
        self.assertEqual(status, 0)
        self.assertIn("triangles", shown)
        status, shown = Console("cmd", "/c", "pelage", "info", "無い.glb").finish()
        self.assertEqual(status, 1)
        self.assertIn("無い.glb:nosuchfile", shown)

    def test_the_encoder_is_piped_the_frames_of_the_png_sequence(self) -> None:
        words = ["render", MODEL, *LIGHT, "--duration", "0.5", "--fps", "10"]
        self.assertIn("FFmpeg", pelage(*words, "-o", "動画 1.mp4").stderr)
        shutil.copy(ENCODER, programs / "ffmpeg.exe")
        self.addCleanup((programs / "ffmpeg.exe").unlink)
        self.succeeds(*words, "-o", "動画 1.mp4")
        self.succeeds(*words, "-o", "駒_%04d.png")
        frames = np.stack([pixels(path) for path in sorted(home.glob("駒_*.png"))])
        piped = np.fromfile(home / "動画 1.mp4", np.uint8).reshape(5, 91, 161, 4)
        self.assertTrue(np.array_equal(piped[..., :3], frames))

    def test_ctrl_c_stops_a_sequence_and_keeps_whole_frames(self) -> None:
        folder = home / "stopped"
        folder.mkdir()
        console = Console(str(programs / "pelage.com"), "render", MODEL, *LIGHT, "--duration",
                          "600", "-o", r"stopped\f_%05d.png")
        wait_until(lambda: console.read() and len(list(folder.glob("f_*"))) >= 3, "three frames")
        os.write(console.terminal, b"\x03")
        status, shown = console.finish()
        self.assertNotEqual(status, 0)
        self.assertIn("--frames", shown)
        self.assertEqual(list(folder.glob(".*")), [])
        self.assertLess(len(list(folder.iterdir())), 1000)
        for frame in folder.iterdir():
            self.assertEqual(pixels(frame).shape, (91, 161, 3))


class Window(unittest.TestCase):
    def open(self, *words: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command(*words, "--size", "900x600", program="pelage.exe"),
                                   cwd=home, stdin=subprocess.DEVNULL)
        self.addCleanup(process.kill)
        return process

    def await_title(self, title: str) -> None:
        def found() -> bool:
            for self.window in xdotool("search", "--onlyvisible", "--class", "pelage").split():
                if xdotool("getwindowname", self.window).strip() == f"{title} - Pelage":
                    return True
            return False

        wait_until(found, f"a window named {title}")
        xdotool("windowfocus", self.window)

    def act(self, *words: object) -> None:
        xdotool(*words)
        time.sleep(0.7)  # a few frames, in software

    def point(self, x: int, y: int) -> None:
        self.act("mousemove", "--window", self.window, x, y)

    def quit(self, process: subprocess.Popen[bytes], screenshot: str) -> None:
        time.sleep(2)
        ImageGrab.grab().save(ZIP.parent / screenshot)
        self.act("key", "ctrl+q")
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_a_model_is_painted_saved_and_reopened(self) -> None:
        process = self.open(MODEL, *COAT)
        self.await_title(Path(MODEL).stem)
        self.point(200, 310)
        self.act("key", "space", "3")  # pause, and take Shave
        self.act("mousedown", 1)
        for x in (260, 320, 380):
            self.point(x, 310)
        self.act("mouseup", 1)
        self.await_title(Path(MODEL).stem + "*")
        self.act("key", "ctrl+shift+s")
        time.sleep(1)
        self.act("type", "--delay", 100, "my coat")
        self.act("key", "Return")
        self.await_title("my coat")
        self.quit(process, "wine_painted.png")

        process = self.open("my coat.toml")
        self.await_title("my coat")
        self.point(100, 100)
        self.quit(process, "wine_reopened.png")

        # Linux opens the same file, and finds the shaved stripe.
        for name, source in (("painted", "my coat.toml"), ("plain", MODEL)):
            subprocess.run([LINUX, "render", source, "--size", "320x180", *COAT,
                            "-o", f"{name}.png"], cwd=home, check=True)
        change = np.abs(pixels(home / "painted.png") - pixels(home / "plain.png")).max(axis=2)
        self.assertIn("paint", (home / "my coat.toml").read_text("utf-8"))
        self.assertGreater(np.count_nonzero(change > 16), 100)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], "-v", *sys.argv[4:]])
