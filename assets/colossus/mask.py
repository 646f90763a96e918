"""The carved face, its eyes and its horns, in the face's own space."""

from dataclasses import replace

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.spatial import cKDTree

from engraving import groove, rays, ring, spiral, strokes
from fields import Array, Field, blend, cut, ellipsoid, fold, fractal, hull, noise, ramp, symmetric
from fields import tint, union, vec
from skeleton import FACE
from stonework import Piece

LIMESTONE = (0.35, 0.355, 0.35)
SCALE = 1.16  # metres to a unit of the coordinates below


def _face() -> Field:
    forehead = hull(
        (0, 1.15, 0.62), (0.6, 1.08, 0.48), (0.98, 0.8, 0.05), (1.05, 0.3, 0.25), (0.7, 0.4, 0.78),
        (0, 0.25, 1.02), (0, 0.75, 0.92), (0.9, 0.9, -0.4), (1.0, 0, -0.4), (0, 1.15, -0.3),
        both_sides=True,
    )
    skull = hull(
        (0.95, 0.35, 0.5), (0, 0.35, 0.8), (0.9, -0.5, 0.45), (0.55, -1.4, 0.6), (0, -1.45, 0.8),
        (0.95, 0.3, -0.4), (0.55, -1.3, -0.2), both_sides=True,
    )
    brow = hull(
        (0.1, 0.04, 1.12), (0.08, 0.34, 1.14), (0.75, 0.3, 1.0), (0.72, 0.58, 0.93),
        (1.36, 0.82, 0.35), (1.18, 0.36, 0.45), (0.1, 0.45, 0.5), (0.1, 0.08, 0.5),
        (0.9, 0.75, 0.1), (1.0, 0.35, 0.1),
    )
    nose = hull(
        (0.12, 0.25, 1.08), (0.19, -0.52, 1.3), (0.4, -0.66, 1.2), (0.12, -0.88, 1.3),
        (0.46, -0.75, 0.6), (0.24, 0.2, 0.6), both_sides=True,
    )
    cheek = hull(
        (0.34, -0.27, 0.86), (0.88, -0.15, 0.8), (1.34, 0.12, 0.2), (1.25, -0.5, 0.2),
        (0.88, -0.52, 0.82), (0.85, -1.2, 0.45), (0.45, -0.7, 0.85), (0.7, 0, -0.2),
        (0.6, -1.0, -0.1),
    )
    lip = hull(
        (0.025, -0.75, 1.2), (0.48, -0.66, 1.06), (0.72, -1.22, 0.85), (0.42, -1.13, 1.14),
        (0.025, -1.04, 1.24), (0.025, -1.04, 0.5), (0.7, -1.2, 0.3), (0.6, -0.7, 0.4),
    )
    jaw = hull(
        (0.66, -1.38, 0.82), (0.36, -1.34, 1.08), (0, -1.29, 1.14), (0.34, -1.68, 0.98),
        (0, -1.92, 1.05), (0.72, -1.25, 0.0), (0.4, -1.7, 0.3), both_sides=True,
    )
    teeth = [
        hull((x - 0.08, -1.0, z), (x + 0.08, -1.0, z - 0.04), (x, -1.1, z + 0.04),
             (x, tip, z), (x, tip, z - 0.12), (x - 0.08, -1.0, 0.7), (x + 0.08, -1.0, 0.7))
        for x, z, tip in [(0.085, 1.14, -1.25), (0.25, 1.1, -1.28), (0.42, 1.05, -1.4)]
    ]
    crest = hull(
        (0, 0.42, 1.12), (0.3, 0.85, 0.98), (0, 0.9, 1.08), (0.33, 1.5, 0.74), (0, 2.05, 0.6),
        (0, 1.5, 0.86), (0.3, 1.45, 0.35), (0.25, 0.8, 0.2), (0, 2.0, 0.42), both_sides=True,
    )
    fin = hull(
        (0.32, 0.75, 0.84), (0.72, 0.72, 0.66), (0.44, 1.35, 0.62), (0.86, 1.25, 0.42),
        (0.84, 1.7, 0.35), (0.4, 1.3, 0.2), (0.8, 1.2, 0.1), (0.5, 0.7, 0.1),
    )
    socket = hull(
        (0.24, -0.1, 1.1), (0.3, 0.09, 1.1), (0.95, 0.33, 0.9), (0.86, -0.1, 0.95),
        (0.5, -0.22, 1.1), (0.28, -0.08, 0.5), (0.85, 0.26, 0.4), (0.75, -0.08, 0.4),
    )
    nostril = ellipsoid((0.25, -0.75, 1.25), (0.07, 0.12, 0.17), (0.9, 0.7, 0))
    solid = union(forehead, skull, brow, nose, cheek, lip, jaw, crest, fin, *teeth)
    return symmetric(cut(solid, union(socket, nostril)))


def _mask() -> Piece:
    lines = strokes(
        ring((0, 0.98), 0.2), *rays((0, 0.98), 0.2, 0.28, 12), [(0, 1.3), (0, 1.8)],
        [(0.13, 1.32), (0.16, 1.5), (0.06, 1.7)], [(0.52, 0.85), (0.6, 1.25), (0.76, 1.48)],
        [(0.16, 0.2), (0.72, 0.44), (1.15, 0.62)],
        spiral((0.72, -0.42), 0.17, 1.8, 100), [(1.0, -0.2), (1.02, -0.5), (0.88, -0.9)],
        [(1.14, -0.1), (1.14, -0.45)],
        *([(0, y - 0.07), (0.15, y)] for y in (-0.08, -0.23, -0.38)),
        [(0.2, -0.95), (0.42, -0.92), (0.56, -1.08)],
        *([(x, -1.43), (x * 0.8, -1.8 + x * 0.5)] for x in (0.0, 0.15, 0.3)),
        width=0.034,
    )

    def carving(p: Array) -> Array:
        return groove(lines(p[:, 0], p[:, 1]), 0.03) * (p[:, 2] > 0.15)

    def colour(p: Array) -> Array:
        sockets = ellipsoid((0.55, 0.0, 0.6), (0.42, 0.22, 0.36), (-0.3, 1, 0))(fold(p))
        mouth = ellipsoid((0, -1.22, 0.7), (0.7, 0.14, 0.28))(p)
        soot = ramp(0.12, -0.02, np.minimum(sockets, mouth))
        # What is left of red paint, run down from the eyes and laid on the crest.
        x, y = np.abs(p[:, 0]), p[:, 1]
        tears = ramp(0.15, 0.12, np.abs(x - 0.5) - 0.07 * y) * ramp(0, -0.1, y) * ramp(-1, -0.5, y)
        crest = ramp(0.02, 0, x - 0.42 * (y - 0.42)) * ramp(0.35, 0.32, x)
        paint = np.maximum(tears, crest) * ramp(-1.2, 0.3, fractal(p, 0.2, 40))
        return tint(tint(LIMESTONE, (0.24, 0.06, 0.035), 0.85 * paint), (0.04, 0.04, 0.04), soot)

    return Piece(FACE, _face(), 5500, carving, "head", colour=colour, age=0.8, voxel=0.017,
                 reach=2.4, importance=2)


def _horn(path: list[tuple[float, ...]], triangles: int, voxel: float) -> Piece:
    """A keeled, ringed horn through points given as x, y, z and radius."""
    spine = vec(CubicSpline(np.arange(len(path)), path)(np.linspace(0, len(path) - 1, 300)))
    travelled = np.cumsum(np.linalg.norm(np.gradient(spine[:, :3], axis=0), axis=1))
    tree = cKDTree(spine[:, :3], leafsize=40)

    def rings(p: Array, nearest: Array) -> Array:
        along = travelled[nearest] + 0.012 * noise(p, 0.25)
        return (along * 3.4 % 1) ** 2 * ramp(0.95, 0.5, along / travelled[-1])

    def shape(p: Array) -> Array:
        distance, nearest = tree.query(p)
        keel = np.abs((p - spine[nearest, :3]) @ vec((0.3, 0.5, -0.8)))
        body = -blend(-distance, -(0.75 * distance + 0.42 * keel), 0.02)
        return body - spine[nearest, 3] * (1 + 0.09 * rings(p, nearest))

    def carving(p: Array) -> Array:
        nearest = tree.query(p)[1]
        growth = np.sin(travelled[nearest] * 70 + 1.5 * noise(p, 0.2, 1))
        return 0.003 * (1 + growth) * ramp(1, 0.3, nearest / len(spine))

    def colour(p: Array) -> Array:
        nearest = tree.query(p)[1]
        grain = noise(p - 0.9 * spine[nearest, :3], 0.06, 2)  # streaks that run along the horn
        along = nearest / len(spine) + 0.06 * grain
        return tint((0.055, 0.05, 0.048), (0.47, 0.45, 0.4), ramp(0.15, 1.0, along))

    return Piece(FACE, shape, triangles, carving, "head", True, "horn", colour, 0.3, voxel, 4.4,
                 1.2)


def _enlarged(piece: Piece) -> Piece:
    shape, carving, colour = piece.shape, piece.carving, piece.colour
    return replace(
        piece,
        shape=lambda p: shape(p / SCALE) * SCALE,
        carving=(lambda p: carving(p / SCALE)) if carving else None,
        colour=(lambda p: colour(p / SCALE)) if callable(colour) else colour,
        reach=piece.reach * SCALE,
    )


def pieces() -> list[Piece]:
    eye = hull(
        (0.33, -0.07, 0.8), (0.44, 0.04, 0.8), (0.78, 0.17, 0.68), (0.66, 0.0, 0.74),
        (0.5, -0.07, 0.8), (0.38, -0.04, 0.45), (0.72, 0.14, 0.35), (0.62, 0.0, 0.35),
    )
    gem = ellipsoid((0, 0.98, 1.02), (0.085, 0.11, 0.08))
    parts = [
        _mask(),
        _horn([(0.7, 0.6, -0.1, 0.5), (1.6, 1.0, -0.15, 0.5), (2.4, 0.9, 0.15, 0.42),
               (3.0, 1.15, 0.65, 0.33), (3.05, 1.8, 1.05, 0.21), (2.55, 2.55, 1.05, 0.035)],
              2400, 0.028),
        _horn([(0.55, -1.5, 0.7, 0.15), (0.72, -1.3, 1.05, 0.14), (0.85, -0.95, 1.28, 0.095),
               (0.85, -0.55, 1.3, 0.025)], 260, 0.018),
        *(
            Piece(FACE, shape, 70, None, "head", paired, "eyes", age=0, voxel=0.015, reach=1.4,
                  importance=0.2)
            for shape, paired in [(eye, True), (gem, False)]
        ),
    ]
    return [_enlarged(part) for part in parts]
