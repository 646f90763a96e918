"""Builds arch.glb, pillar.glb and rubble.glb beside this file, in the colossus's stone.

Needs what the colossus's script needs. From the repository's root:

    PYTHONPATH=assets/colossus blender -b --python-use-system-env -P assets/ruins/build_ruins.py

Each ruin faces +Z and reaches 0.5 m below y = 0, so that it can stand on uneven ground.
"""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import gltf
import stonework
from engraving import fret, groove, ring, strokes
from fields import Array, Field, block, chamfer, cut, fractal, frame, hull, placed, ramp, union, vec

FOLDER = Path(__file__).resolve().parent
FOOTING = -0.5
SPRINGING, SPAN_RADIUS = 4.7, 2.1  # where the arch's curve begins, and its inner radius
Random = np.random.Generator


def _laid(random: Random, centre: Array, half_size: Array, askew: float = 0.012) -> Field:
    lean = random.normal(0, askew, 3)
    space = frame(centre, (lean[0], 1, lean[1]), (3 * lean[2], 0, 1))
    return placed(block((0, 0, 0), half_size, 0.07), space)


def _course(random: Random, joints: list[float], low: float, high: float, depth: float) -> Field:
    """A row of blocks between `joints` along X. They overlap a little, to make one solid."""
    return union(*(
        _laid(random, vec(((a + b) / 2, (low + high) / 2, random.normal(0, 0.025))),
              vec((abs(b - a), high - low, depth)) / 2 + 0.015)
        for a, b in pairwise(joints)
    ))


def _voussoir(degrees: float, width: float, outer: float, depth: float) -> Field:
    def field(p: Array) -> Array:
        radius = np.hypot(p[:, 0], p[:, 1] - SPRINGING)
        angle = np.arctan2(p[:, 0], p[:, 1] - SPRINGING)
        sides = (np.abs(angle - np.radians(degrees)) - np.radians(width / 2)) * radius - 0.01
        face = chamfer(np.maximum(SPAN_RADIUS - radius, radius - outer), sides, 0.08)
        return chamfer(face, np.abs(p[:, 2]) - depth / 2, 0.07)

    return field


def _arch(random: Random) -> tuple[list[Field], Field]:
    stones = []
    levels = [0.55, 1.3, 2.0, 2.75, 3.45, 4.15]
    for side, wall in [(1, [5.6, 5.1, 4.4]), (-1, [4.9, 4.3])]:
        stones.append(_course(random, [side * x for x in (1.9, 3.8, wall[0] + 0.6)], FOOTING, 0.55,
                              1.9))
        for row, (low, high) in enumerate(pairwise(levels)):
            joints = [SPAN_RADIUS, 2.7 + 0.3 * (row % 2), 3.55]
            stones.append(_course(random, [side * x for x in joints], low, high, 1.5))
            if row < len(wall):
                stones.append(_course(random, [side * 3.55, side * wall[row]], low, high, 1.1))
        stones.append(_course(random, [side * 1.92, side * 3.75], 4.15, SPRINGING, 1.85))
    for n in range(-5, 6):
        outer, depth = (3.5, 1.85) if n == 0 else (3.05 + random.uniform(0, 0.22), 1.5)
        stones.append(_voussoir(n * 180 / 11, 180 / 11, outer, depth + random.uniform(0, 0.1)))
    for row, joints in enumerate([[-3.6, -2.9], [-3.6, -2.5], [-3.5, -2.7, -1.9], [-3.3, -2.0]]):
        stones.append(_course(random, joints, SPRINGING + 0.7 * row, SPRINGING + 0.7 * row + 0.7,
                              1.25))
    archivolt = ring((0, SPRINGING), 2.35)[36:], ring((0, SPRINGING), 2.85)[36:]
    angles = np.radians(np.arange(6) * 180 / 11)
    roundels = [ring((2.6 * np.sin(a), SPRINGING + 2.6 * np.cos(a)), 0.14, 4) for a in angles]
    lines = strokes(*archivolt, *roundels, *fret((2.05, 4.43), (3.65, 4.43), 4))
    return stones, lambda p: groove(lines(p[:, 0], p[:, 1])) * (np.abs(p[:, 2]) > 0.68)


def _drum(length: float, radius: float) -> Field:
    """A fluted drum of a column, rising from its origin."""

    def field(p: Array) -> Array:
        flutes = 0.07 * np.abs(np.sin(7 * np.arctan2(p[:, 0], p[:, 2])))
        side = np.hypot(p[:, 0], p[:, 2]) - radius + flutes
        return chamfer(side, np.abs(p[:, 1] - length / 2) - length / 2 - 0.015, 0.05)

    return field


def _broken(stone: Field, height: float) -> Field:
    return cut(stone, lambda p: 0.6 * (height - p[:, 1] + 0.7 * p[:, 0] + 0.1 * fractal(p, 0.8)))


def _pillar(random: Random) -> tuple[list[Field], Field]:
    stones = [_laid(random, vec((0, -0.1, 0)), vec((1.2, 0.4, 1.2)), 0),
              _laid(random, vec((0, 0.6, 0)), vec((0.95, 0.33, 0.95)))]
    for low, high in pairwise([0.9, 2.15, 3.3, 5.2]):
        x, z = random.normal(0, 0.03, 2)
        drum = placed(_drum(high - low, 0.8 - 0.02 * low), frame((x, low, z), front=(x, 0, 1)))
        stones.append(_broken(drum, 4.5))
    keys = strokes(*fret((0, 0.6), (0.84, 0.6), 2), width=0.05)

    def carving(p: Array) -> Array:
        across, outward = np.sort(np.abs(p[:, ::2]), axis=1).T
        return groove(keys(across, p[:, 1])) * (outward > 0.88)

    return stones, carving


def _rubble(random: Random) -> tuple[list[Field], None]:
    stones = [
        placed(_broken(_drum(2.2, 0.72), 1.7), frame((-0.4, 0.25, 0.7), (-1, 0.1, 0.45))),
        _laid(random, vec((0.7, 0.05, -0.3)), vec((0.9, 0.55, 0.6)), 0),
        _laid(random, vec((0.3, 0.85, -0.45)), vec((0.7, 0.33, 0.45)), 0.22),
        _laid(random, vec((1.9, 0.15, 0.6)), vec((0.55, 0.42, 0.45)), 0.3),
        _laid(random, vec((-1.2, 0.15, -0.9)), vec((0.7, 0.4, 0.5)), 0.2),
    ]
    for angle in np.linspace(0, 2 * np.pi, 7, endpoint=False):
        centre = vec((2.6 * np.cos(angle), 0, 1.7 * np.sin(angle))) * random.uniform(0.8, 1.1)
        stones.append(hull(*(centre + random.uniform(-0.42, 0.42, (14, 3))).tolist()))
    return stones, None


def build(name: str, stones: list[Field], carving: Field | None, triangles: int) -> None:
    gltf.clear_scene()
    shades = np.random.default_rng(0).uniform(0.85, 1.35, (len(stones), 1))

    def colour(p: Array) -> Array:
        shade = shades[np.argmin([stone(p) for stone in stones], axis=0)]
        splashed = ramp(1.2, 0, p[:, 1])[:, None] * vec((0.45, 0.33, 0.55))
        return shade * (1 - splashed) * vec(stonework.GRANITE)

    hewn = stonework.hew(stonework.Piece(frame((0, 0, 0)), union(*stones), triangles, carving,
                                         colour=colour, age=1.15, voxel=0.036, reach=9))
    with TemporaryDirectory() as scratch:
        parts, maps = stonework.paint([hewn], lambda p: p[:, 1] - FOOTING - 0.15,
                                      stonework.shelter_of(hewn.volume), 930, Path(scratch))
        gltf.add_material("stone", maps, 0.9)
        gltf.add_model(name, parts)
        gltf.export(FOLDER / f"{name}.glb")


if __name__ == "__main__":
    build("arch", *_arch(np.random.default_rng(1)), 4600)
    build("pillar", *_pillar(np.random.default_rng(2)), 3000)
    build("rubble", *_rubble(np.random.default_rng(3)), 2400)
