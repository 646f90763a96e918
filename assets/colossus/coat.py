"""Paints the coat over the hide: its colour, and the density, length and comb maps."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from fields import MIRROR, Array, Field, dot, ellipsoid, fold, fractal, limb, noise, ramp, tint
from fields import unit, vec
from gltf import Maps
from skeleton import ANKLE, ELBOW, HAND, KNEE, SHOULDER, WRIST
from texels import Texels, srgb

LONGEST = 0.9  # metres of fur where the length map is white


def _zone(left: Array, centre: ArrayLike, radii: ArrayLike, feather: float = 0.45) -> Array:
    return ramp(feather, -feather, ellipsoid(centre, radii)(left))


def _mane(left: Array) -> Array:
    cape = _zone(left, (0, 9.8, 0.7), (2.8, 2.4, 3.3))
    return np.maximum(cape, _zone(left, (0, 8.0, 2.0), (2.1, 1.8, 2.1)))


def _fringes(left: Array) -> Array:
    zones = [
        _zone(left, ELBOW + (0, -0.5, -0.8), (1.3, 1.5, 1.0), 0.3),
        _zone(left, (1.8, 2.0, -0.9), (1.1, 0.9, 0.8), 0.3),
        _zone(left, (0, 4.3, -0.3), (2.4, 0.6, 1.8), 0.3),
    ]
    return np.max(zones, axis=0)


def _hand(left: Array) -> Array:
    return ramp(0.1, -0.4, HAND.local(left)[:, 1]) * ramp(2.85, 3.0, left[:, 0])


def _bare(left: Array, normal: Array) -> Array:
    """Palms, fingers and soles. `normal` is mirrored onto the left, as the points are."""
    palm = ramp(0.0, -0.4, normal @ HAND.axes[2])
    across, along, _ = HAND.local(left).T
    fingers = np.maximum(ramp(-1.1, -1.4, along), ramp(-0.85, -1.05, across))
    return np.maximum(_hand(left) * np.maximum(palm, fingers), ramp(0.22, 0.08, left[:, 1]))


def _flow(p: Array, normal: Array) -> Array:
    left = fold(p)
    flow = np.tile(vec((0, -1, -0.3)), (len(p), 1))
    for start, end, radius in [(SHOULDER, ELBOW, 1.2), (ELBOW, WRIST, 1.3), (KNEE, ANKLE, 1.0)]:
        near = ramp(0.3, -0.1, limb(start, end, radius, radius)(left))
        flow = tint(flow, unit(end - start) + (0, -0.3, -0.35), near)
    # The mane streams away from the face and parts along the spine; the bib closes to a point.
    parted = unit(left - vec((0, 9.9, 3.6))) + vec((0.25, -0.75, 0))
    flow = tint(flow, parted, _mane(left) * ramp(8.0, 9.4, p[:, 1]))
    flow = tint(flow, (-0.35, -1, 0.05), _zone(left, (0, 7.3, 2.0), (1.9, 1.3, 1.8)))
    flow = tint(flow, (0.1, -0.6, 0.8), _zone(left, (2.0, 0.5, 0.9), (1.3, 0.7, 1.0), 0.2))
    flow[:, 0] *= np.clip(p[:, 0] / 0.15, -1, 1)
    flow = unit(flow - normal * dot(flow, normal)[:, None])
    waves = 0.24 * noise(p, (0.5, 0.9, 0.5), 30)
    return unit(flow + np.cross(normal, flow) * waves[:, None])


def _length(p: Array, flow: Array, normal: Array, clearance: Field) -> Array:
    left = fold(p)
    metres = 0.58 - 0.22 * _zone(left, (0, 6.3, 0.8), (1.6, 0.8, 1.2))
    metres += (0.8 - metres) * _fringes(left)
    metres += (LONGEST - metres) * _mane(left)
    metres *= np.minimum(0.9 + 0.13 * noise(p, (0.45, 0.7, 0.45), 31), 1.1)
    metres += (0.14 - metres) * _hand(left)
    metres *= 0.4 + 0.6 * ramp(0.2, 1.2, p[:, 1])
    # Fur that would fall across a plate is cropped; fur that falls away from one keeps its length.
    metres = np.minimum(metres, 0.36 + 1.6 * np.maximum(clearance(p), 0))
    for reach in (0.15, 0.35, 0.6):
        blocked = ramp(0.1, -0.02, clearance(p + reach * (flow + 0.3 * normal)))
        metres += (np.minimum(metres, reach * 0.8 + 0.1) - metres) * blocked
    return metres


def _colour(p: Array, bare: Array) -> Array:
    left = fold(p)
    patches, streaks = fractal(p, 1.6, 32), noise(p, (0.2, 0.8, 0.2), 36)
    ragged = left + vec((0.08, 0.22, 0.08)) * (streaks * 0.7 + patches * 0.6)[:, None]
    colour = tint((0.11, 0.082, 0.064), (0.18, 0.122, 0.078), 0.45 + 0.3 * patches)
    colour = tint(colour, (0.27, 0.17, 0.09), _fringes(ragged) * 0.7)
    colour = tint(colour, (0.25, 0.19, 0.135), _zone(ragged, (0, 6.5, 1.0), (1.1, 1.2, 1.0)))
    tawny = tint((0.35, 0.235, 0.125), (0.45, 0.36, 0.24), 0.5 + 0.25 * (patches + streaks))
    colour = tint(colour, tawny, _mane(ragged))
    # A dark ruff sets off the pale mask; the beard below it has gone to ash.
    colour = tint(colour, (0.11, 0.075, 0.055), _zone(ragged, (0, 9.7, 3.1), (1.6, 1.6, 0.8), 0.25))
    colour = tint(colour, (0.45, 0.41, 0.35), _zone(ragged, (0, 7.1, 3.2), (1.2, 1.2, 0.9), 0.25))
    colour = tint(colour, (0.1, 0.092, 0.062), ramp(1.8, 0.3, ragged[:, 1]) * 0.8)
    colour *= (1 + 0.09 * streaks)[:, None]
    leather = vec((0.1, 0.088, 0.08)) * (1 + 0.12 * fractal(p, 0.3, 37))[:, None]
    return np.clip(tint(colour, leather, bare), 0.04, 0.45)


def paint(texels: Texels, clearance: Field, shelter: Field, folder: Path, scratch: Path) -> Maps:
    """Writes the fur maps into `folder`. `clearance` is the signed distance to stone."""
    p, normal = texels.position, texels.normal
    bare = _bare(fold(p), np.where(p[:, :1] < 0, normal * MIRROR, normal))
    flow = _flow(p, normal)
    texels.save(folder / "density.png", (1 - bare) * ramp(0.0, 0.07, clearance(p + 0.04 * normal)))
    texels.save(folder / "length.png", _length(p, flow, normal, clearance) / LONGEST)

    # The flow's coordinates in the (skewed) basis of the UV directions, by Cramer's rule.
    right, up = unit(texels.right), unit(texels.up)
    comb = [dot(np.cross(flow, up), normal), dot(np.cross(right, flow), normal), np.zeros(len(p))]
    texels.save(folder / "comb.png", (unit(np.column_stack(comb)) * 32).round() / 64 + 0.5)
    return Maps(
        texels.save(scratch / "hide_colour.jpg", srgb(_colour(p, bare))),
        texels.save(scratch / "hide_occlusion.jpg", 1 - 0.75 * shelter(p + 0.35 * normal), 2),
    )
