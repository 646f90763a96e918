"""The group that compares pictures of furball with `reference` ones."""

from functools import partial

import numpy as np

from bench.frames import RIBBON_COUNTS
from bench.runner import Figures, Levels, Runner, sets

WAYS = {"ribbons": sets("render.strands=ribbons", "fur.lod=false"),
        "LOD off": sets("fur.lod=false"), "LOD on": ""}


def two_frames(run: Runner, count: int, way: str) -> Levels:
    return np.array([run.picture(f"furball --time {time}" + sets(f"fur.count={count}") + way)
                     for time in (1, 1 + 1 / 60)])


def errors(run: Runner, count: int) -> Figures:
    reference = two_frames(run, count, sets("render.strands=reference"))
    # The corner shows the plain backdrop, give or take a level of dither.
    fur = np.abs(reference[0] - reference[0, 0, 0]).sum(axis=2) > 3
    figures = {}
    for name, way in WAYS.items():
        first, second = (two_frames(run, count, way) - reference)[:, fur]
        figures[f"{name}, dB"] = float(10 * np.log10(255 ** 2 / np.mean(first ** 2)))
        figures[f"{name}, flicker"] = float(np.sqrt(np.mean((second - first) ** 2)))
    return figures


def accuracy(run: Runner) -> None:
    for count in RIBBON_COUNTS:
        run.case(f"{count:,}", partial(errors, run, count))
