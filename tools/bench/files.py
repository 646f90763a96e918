"""The groups that time the CPU's work: loading, grooming, exporting and recording."""

import os
import shutil
import time
from functools import partial
from pathlib import Path

from bench import models
from bench.runner import Figures, Runner, sets

EXPORTS = {
    ".hair": "furball -o out/a.hair",
    ".usda": "furball -o out/a.usda",
    ".glb": "furball -o out/a.glb",
    ".obj, strands": "furball -o out/a.obj" + sets("export.what=strands"),
    ".obj, surface": "furball -o out/a.obj",
    "game": "colossus -o out/a.glb" + sets("export.what=game"),
    "loop": "flag -o out/a.glb" + sets("export.what=loop"),
    "vat": "flag -o out/a.glb" + sets("export.what=vat"),
}
RECORDINGS = {"PNG": "f_%04d.png", "EXR": "f_%04d.exr",
              "MP4": "a.mp4", "WebM": "a.webm", "GIF": "a.gif"}
FPS = 50  # the most that a GIF plays


def groom_times(run: Runner, *files: str) -> Figures:
    text = run.call([str(run.program.with_name("groom_bench")), *files])
    return {name: float(value) for name, value in (line.split("\t") for line in text.splitlines())}


def groom(run: Runner) -> None:
    mask = run.generated("mask.png", models.write_mask)
    for triangles in (200_000, 2_000_000):
        glb = run.torus(triangles)
        obj = run.generated(f"torus_{triangles}.obj",
                            partial(models.write_obj, triangles=run.triangles(triangles)))
        for name, files in ((".glb", [glb]), (".glb, masked", [glb, mask]), (".obj", [obj])):
            run.case(f"{triangles:,} {name}", partial(groom_times, run, *files))


def emptied_out(run: Runner) -> Path:
    shutil.rmtree(run.folder / "out", ignore_errors=True)
    (run.folder / "out").mkdir()
    return run.folder / "out"


def plain_write_seconds(path: Path, size: int) -> float:
    """Flushed to the disk, as an export is."""
    data = b"\1" * size
    start = time.perf_counter()
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return time.perf_counter() - start


def export_times(run: Runner, arguments: str) -> Figures:
    out = emptied_out(run)
    seconds = run.seconds(f"export {arguments}")
    size = sum(file.stat().st_size for file in out.iterdir())
    return {"arguments": arguments, "seconds": seconds, "megabytes": size / 1e6,
            "write_seconds": plain_write_seconds(emptied_out(run) / "plain", size)}


def exports(run: Runner) -> None:
    for name, arguments in EXPORTS.items():
        emptied_out(run)
        run.pelage(f"export {arguments}" + sets("export.count=1000"))  # fills the shader cache
        run.case(name, partial(export_times, run, arguments))


def take(file: str, frames: int) -> str:
    return f"render furball -o out/{file} --fps {FPS} --duration {frames / FPS}"


def recording_times(run: Runner, file: str) -> Figures:
    """Beyond the start-up."""
    def seconds(count: int) -> float:
        emptied_out(run)
        return run.seconds(take(file, count))

    frames = 5 if run.tiny else 100
    return {"arguments": take(file, frames + 1).removeprefix("render "),
            "frame_ms": 1000 * (seconds(frames + 1) - seconds(1)) / frames}


def recordings(run: Runner) -> None:
    for name, file in RECORDINGS.items():
        if "%" in file or shutil.which("ffmpeg"):
            run.case(name, partial(recording_times, run, file))
