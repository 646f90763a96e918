"""The groups that compare pictures of furball with `reference` ones."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bench.frames import COUNTS
from bench.runner import Figures, Runner, sets

WAYS = {"ribbons": sets("render.strands=ribbons", "fur.lod=false"),
        "LOD off": sets("render.strands=compute", "fur.lod=false"),
        "LOD on": sets("render.strands=compute")}
REFERENCE = sets("render.strands=reference")
TAKE = "--time 1 --fps 60"

Levels = NDArray[np.float64]  # of 8-bit sRGB


def picture(run: Runner, count: int, way: str, frame: int) -> Levels:
    """Kept in the scratch folder, so that the two groups share their first frame."""
    name = f"{count}{way.replace(' --set ', '_')}_%d.png"
    path = run.folder / (name % frame)
    if not path.exists():
        run.pelage(f"render furball -o {name} {TAKE} --frames {frame}:{frame + 1}"
                   + sets(f"fur.count={count}") + way)
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=np.float64)


def error(run: Runner, count: int, way: str, frame: int) -> Levels:
    return picture(run, count, way, frame) - picture(run, count, REFERENCE, frame)


def rms_over_fur(run: Runner, count: int, levels: Levels) -> float:
    reference = picture(run, count, REFERENCE, 0)
    # The corner shows the plain backdrop, give or take a level of dither.
    fur = np.abs(reference - reference[0, 0]).sum(axis=2) > 3
    return float(np.sqrt(np.mean(levels[fur] ** 2)))


def psnr(run: Runner, count: int) -> Figures:
    return {name: float(20 * np.log10(255 / rms_over_fur(run, count, error(run, count, way, 0))))
            for name, way in WAYS.items()}


def change_of_error(run: Runner, count: int) -> Figures:
    return {name: rms_over_fur(run, count, error(run, count, way, 1) - error(run, count, way, 0))
            for name, way in WAYS.items()}


def accuracy(run: Runner) -> None:
    for count in COUNTS[:3]:
        run.case(f"{count:,}", partial(psnr, run, count))


def flicker(run: Runner) -> None:
    for count in COUNTS[:3]:
        run.case(f"{count:,}", partial(change_of_error, run, count))
