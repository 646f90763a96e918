"""Signed distance fields and noise over (N, 3) points. Metres; Y is up and +Z is forward."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage
from scipy.spatial import ConvexHull, cKDTree

Array = NDArray[Any]
Field = Callable[[Array], Array]
MIRROR = np.array([-1, 1, 1], np.float32)

_LATTICE = ndimage.gaussian_filter(
    np.random.default_rng(1).standard_normal((96, 96, 96)).astype(np.float32), 1.5, mode="wrap"
)
_LATTICE /= _LATTICE.std()


def vec(values: ArrayLike) -> Array:
    return np.asarray(values, np.float32)


def dot(a: Array, b: Array) -> Array:
    return np.einsum("...i,...i->...", a, b)


def norm(v: Array) -> Array:
    return np.sqrt(dot(v, v))


def unit(v: ArrayLike) -> Array:
    return vec(v) / np.maximum(norm(vec(v)), 1e-12)[..., None]


def ramp(start: float, end: float, x: ArrayLike) -> Array:
    """Smoothstep from 0 at `start` to 1 at `end`, in either direction."""
    t = np.clip((np.asarray(x) - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def tint(base: ArrayLike, colour: ArrayLike, amount: Array) -> Array:
    return vec(base) + (vec(colour) - vec(base)) * np.clip(amount, 0, 1)[:, None]


def fold(p: Array) -> Array:
    """Reflects points onto the left (+X) side, where symmetric shapes are described."""
    return np.column_stack([np.abs(p[:, 0]), p[:, 1:]])


def noise(p: Array, size: ArrayLike, seed: int = 0) -> Array:
    """Smooth noise of unit deviation, with features about `size` metres across."""
    cells = (p * (4 / vec(size)) + 17.3 * seed) % (len(_LATTICE) - 1)
    return ndimage.map_coordinates(_LATTICE, cells.T, order=1)


def fractal(p: Array, size: float, seed: int = 0) -> Array:
    return np.sum([noise(p, size / 2.7**n, seed + n) * 0.8 * 0.58**n for n in range(3)], axis=0)


def cells(p: Array, size: float) -> tuple[Array, Array]:
    """Voronoi cells: roughly the distance to the nearest wall, and a number in 0..1 a cell."""
    period = 8 * size
    sites = np.random.default_rng(2).random((8**3, 4))
    distance, index = cKDTree(sites[:, :3] * period, boxsize=period).query(p, k=2)
    return vec(distance[:, 1] - distance[:, 0]) / 2, vec(sites[index[:, 0], 3])


@dataclass(frozen=True)
class Frame:
    """A local space: its origin, and its axes as rows."""

    origin: Array
    axes: Array

    def local(self, p: Array) -> Array:
        return (p - self.origin) @ self.axes.T

    def world(self, p: ArrayLike) -> Array:
        return vec(p) @ self.axes + self.origin


def frame(origin: ArrayLike, up: ArrayLike = (0, 1, 0), front: ArrayLike = (0, 0, 1)) -> Frame:
    """Local Y is exactly `up`; local Z is as near to `front` as that allows."""
    y = unit(up)
    x = unit(np.cross(y, vec(front)))
    return Frame(vec(origin), np.array([x, y, np.cross(x, y)]))


def facing(origin: ArrayLike, front: ArrayLike, up: ArrayLike = (0, 1, 0)) -> Frame:
    """Local Z is exactly `front`; local Y is as near to `up` as that allows."""
    return frame(origin, np.cross(np.cross(vec(front), vec(up)), vec(front)), front)


def blend(a: Array, b: Array, radius: float) -> Array:
    """Union with a fillet (Quilez's quadratic smooth minimum)."""
    overlap = np.maximum(radius - np.abs(a - b), 0)
    return np.minimum(a, b) - overlap * overlap / (4 * radius)


def chamfer(a: Array, b: Array, width: float) -> Array:
    """Intersection with its edge cut off at 45 degrees."""
    return np.maximum(np.maximum(a, b), (a + b + width) * 0.7071)


def union(*parts: Field) -> Field:
    return lambda p: np.min([part(p) for part in parts], axis=0)


def cut(solid: Field, hole: Field) -> Field:
    return lambda p: np.maximum(solid(p), -hole(p))


def symmetric(left: Field) -> Field:
    return lambda p: left(fold(p))


def placed(part: Field, space: Frame) -> Field:
    return lambda p: part(space.local(p))


def limb(start: ArrayLike, end: ArrayLike, start_radius: float, end_radius: float) -> Field:
    a, axis = vec(start), vec(end) - vec(start)

    def field(p: Array) -> Array:
        t = np.clip((p - a) @ axis / (axis @ axis), 0, 1)
        return norm(p - a - t[:, None] * axis) - (start_radius + (end_radius - start_radius) * t)

    return field


def ellipsoid(centre: ArrayLike, radii: ArrayLike, up: ArrayLike = (0, 1, 0)) -> Field:
    space, r = frame(centre, up), vec(radii)

    def field(p: Array) -> Array:
        q = space.local(p) / r + 1e-6
        scaled = norm(q)
        return scaled * (scaled - 1) / norm(q / r)

    return field


def hull(*corners: Sequence[float], both_sides: bool = False) -> Field:
    """A hewn block: the convex hull of `corners`, and of their mirror images if asked."""
    points = vec(corners)
    if both_sides:
        points = np.vstack([points, points * MIRROR])
    planes = vec(np.unique(ConvexHull(points).equations.round(4), axis=0))
    return lambda p: (planes[:, :3] @ p.T + planes[:, 3:]).max(axis=0)


def block(centre: ArrayLike, half_size: ArrayLike, bevel: float = 0.04) -> Field:
    def field(p: Array) -> Array:
        x, y, z = (np.abs(p - vec(centre)) - vec(half_size)).T
        return chamfer(chamfer(x, z, bevel), y, bevel)

    return field
