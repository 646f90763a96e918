"""Runs the program in a scratch folder, and keeps each case's figures."""

import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bench.models import write_glb

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 600  # s
TINY_SHARE = 500  # of the strands and triangles
TINY_SIDE = 8

Figures = dict[str, Any]
Group = dict[str, Figures]  # by the case's name
Results = dict[str, Group]
Levels = NDArray[np.float64]  # of 8-bit sRGB


def sets(*settings: str) -> str:
    return "".join(f" --set {setting}" for setting in settings)


def shrunk(command: str) -> str:
    verb, scene, *rest = command.split(" ", 2)
    size = "" if verb == "export" or "--size" in command else " --size 1920x1080"
    counts = sets("fur.count=1000000" if scene != "meadow" else "fur.count=0", "grass.count=5000")
    command = f"{verb} {scene}{size}{counts} {' '.join(rest)}"
    command = re.sub(r"(?<=fur\.count=)\d+", lambda n: str(int(n[0]) // TINY_SHARE), command)
    return re.sub(r"(\d+)x(\d+)",
                  lambda n: f"{int(n[1]) // TINY_SIDE}x{int(n[2]) // TINY_SIDE}", command)


class Runner:
    def __init__(self, program: Path, folder: Path, out: Path, tiny: bool) -> None:
        self.program, self.folder, self.out, self.tiny = program, folder, out, tiny
        self.results: Results = json.loads(out.read_text()) if out.exists() else {}
        self.group = ""
        self.failures = 0
        shutil.copytree(ROOT / "tools/replays", folder / "tools/replays")
        renderer = json.loads(self.pelage("bench furball --json --size 64x64 --set fur.count=1"))
        self.machine = f"{renderer['renderer']}, {os.cpu_count()} {platform.machine()} cores"
        if tiny:
            self.machine += ", at tiny scale: these are not measurements"

    def call(self, arguments: list[str], **options: Any) -> str:
        return subprocess.run(arguments, cwd=self.folder, check=True, capture_output=True,
                              text=True, timeout=TIMEOUT, **options).stdout

    def pelage(self, command: str, **options: Any) -> str:
        arguments = shlex.split(shrunk(command) if self.tiny else command)
        return self.call([str(self.program), *arguments], **options)

    def seconds(self, command: str) -> float:
        start = time.perf_counter()
        self.pelage(command)
        return time.perf_counter() - start

    def generated(self, name: str, write: Callable[[Path], None]) -> str:
        if not (self.folder / name).exists():
            write(self.folder / name)
        return name

    def borrow(self, folder: str) -> bool:
        """Links to other people's files, from that folder of PELAGE_TEST_MODELS if it is there."""
        files = list((Path(os.environ.get("PELAGE_TEST_MODELS", "")).absolute() / folder).glob("*"))
        for file in files:
            self.generated(file.name, partial(Path.symlink_to, target=file))
        return bool(files)

    def picture(self, arguments: str) -> Levels:
        self.pelage(f"render {arguments} -o picture.png")
        with Image.open(self.folder / "picture.png") as image:
            return np.asarray(image.convert("RGB"), dtype=np.float64)

    def triangles(self, count: int) -> int:
        return max(count // TINY_SHARE, 500) if self.tiny else count

    def torus(self, triangles: int, joints: int = 8) -> str:
        return self.generated(f"torus_{triangles}_{joints}.glb",
                              lambda path: write_glb(path, self.triangles(triangles), joints))

    def case(self, name: str, measure: Callable[[], Figures]) -> None:
        """Measures at once and saves. A failure is recorded, and the run goes on."""
        start = time.perf_counter()
        try:
            figures = measure()
        except subprocess.CalledProcessError as error:
            figures = {"error": error.stderr.strip() or str(error)}
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            figures = {"error": str(error)}
        self.failures += "error" in figures
        self.results.setdefault(self.group, {})[name] = {**figures, "machine": self.machine}
        draft = self.out.with_name(self.out.name + ".part")
        draft.write_text(json.dumps(self.results, indent=1) + "\n")
        draft.replace(self.out)
        numbers = [f"{key}={value:.3g}" for key, value in figures.items() if type(value) is float]
        print(f"{self.group}: {name} ({time.perf_counter() - start:.0f} s):",
              figures.get("error", " ".join(numbers)), file=sys.stderr, flush=True)

    def bench(self, name: str, arguments: str) -> None:
        self.case(name, lambda: {"arguments": arguments,
                                 **json.loads(self.pelage(f"bench {arguments} --json"))})
