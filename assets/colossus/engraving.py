"""Flat outlines and ornament, as distance functions of (u, v) in metres, mirrored about u = 0."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage

from fields import Array, ramp, vec

Drawing = Callable[[Array, Array], Array]
_PIXEL = 0.008
_MARGIN = 0.3


def _distance(paths: Sequence[Array], stroke_width: float | None) -> Drawing:
    points = np.vstack(paths)
    low = points.min(axis=0) - _MARGIN
    high = points.max(axis=0) + _MARGIN
    image = Image.new("1", tuple(((high - low) / _PIXEL).astype(int)))
    pen = ImageDraw.Draw(image)
    for path in paths:
        pixels = [tuple(point) for point in (path - low) / _PIXEL]
        if stroke_width is None:
            pen.polygon(pixels, fill=1)
        else:
            pen.line(pixels, fill=1, width=round(stroke_width / _PIXEL), joint="curve")
    ink = np.array(image).T
    signed = ndimage.distance_transform_edt(~ink) - ndimage.distance_transform_edt(ink)
    table = vec(ndimage.gaussian_filter(signed, 1.0) * _PIXEL)

    def drawing(u: Array, v: Array) -> Array:
        at = np.column_stack([np.abs(u), v])
        inside = np.clip(at, low, high)
        near = ndimage.map_coordinates(table, ((inside - low) / _PIXEL).T, order=1, mode="nearest")
        return near + np.hypot(*(at - inside).T)

    return drawing


def outline(*right_half: Sequence[float]) -> Drawing:
    half = vec(right_half)
    return _distance([np.vstack([half, half[::-1] * (-1, 1)])], None)


def strokes(*paths: ArrayLike, width: float = 0.06) -> Drawing:
    return _distance([vec(path) for path in paths], width)


def groove(distance: Array, depth: float = 0.035) -> Array:
    """How deep the chisel went at `distance` from a stroke."""
    return depth * ramp(0.012, -0.022, distance)


def _polar(centre: ArrayLike, radius: ArrayLike, degrees: ArrayLike) -> Array:
    angle = np.radians(degrees)
    return vec(centre) + np.column_stack([np.cos(angle) * radius, np.sin(angle) * radius])


def ring(centre: ArrayLike, radius: float, sides: int = 48) -> Array:
    return _polar(centre, radius, np.linspace(90, 450, sides + 1))


def spiral(centre: ArrayLike, radius: float, turns: float, end_degrees: float = 0) -> Array:
    t = np.linspace(0.08, 1, 90)
    return _polar(centre, radius * t, end_degrees + 360 * turns * (t - 1))


def rays(centre: ArrayLike, inner: float, outer: float, count: int) -> list[Array]:
    return [_polar(centre, vec([inner, outer]), [90 + 360 * n / count] * 2) for n in range(count)]


def fret(start: ArrayLike, end: ArrayLike, count: int) -> list[Array]:
    """A running key pattern of `count` square hooks, centred on a line."""
    hook = vec([(0, -4), (0, 4), (7.5, 4), (7.5, -1.3), (3.7, -1.3), (3.7, 1.3)]) / 10
    rail = vec([(0, -0.4), (count, -0.4)])
    step = (vec(end) - vec(start)) / count
    axes = vec([(step[0], step[1]), (-step[1], step[0])])
    return [vec(start) + path @ axes for path in [rail, *(hook + (n, 0) for n in range(count))]]
