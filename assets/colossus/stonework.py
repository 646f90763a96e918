"""Weathers carved solids, meshes them, and paints them into one set of textures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import ndimage

from fields import Array, Field, Frame, cells, fractal, noise, ramp, tint, unit, vec
from gltf import Maps, Part
from meshing import Mesh, Volume, corner_normals, join, polygonise, sample, unwrap
from texels import Texels, srgb

GRANITE = (0.222, 0.232, 0.24)


@dataclass(frozen=True)
class Piece:
    """A closed solid. Its fields are in its own space."""

    space: Frame
    shape: Field
    triangles: int
    carving: Field | None = None  # depth of ornament that only the textures hold
    bone: str = ""
    paired: bool = False  # also worn, mirrored, on the other side
    material: str = "stone"
    colour: tuple[float, float, float] | Field = GRANITE  # linear
    age: float = 1  # how chipped, cracked and mossy
    voxel: float = 0.025
    reach: float = 3.2
    importance: float = 1  # relative texel density


@dataclass(frozen=True)
class Hewn:
    piece: Piece
    volume: Volume
    convexity: Volume  # positive on edges and negative in corners, about -1..1
    mesh: Mesh


def hew(piece: Piece) -> Hewn:
    volume = sample(piece.shape, piece.reach, piece.voxel)
    softness = piece.voxel * 2
    convexity = ndimage.gaussian_filter(volume.values, 2, truncate=2.5) - volume.values
    band = np.abs(volume.values) < piece.voxel * 4
    p = piece.space.world(volume.positions(band))
    chips = ramp(0.7, 1.3, noise(p, 0.35, 3) + 0.3 * noise(p, 0.13, 4))
    wear = np.maximum(convexity[band], 0) * chips * 1.5 + 0.004 * noise(p, 0.6, 5)
    volume.values[band] += wear * piece.age
    local = polygonise(volume, piece.triangles)
    mesh = Mesh(piece.space.world(local.points), local.triangles)
    return Hewn(piece, volume, replace(volume, values=convexity / (0.3 * softness)), mesh)


@dataclass(frozen=True)
class _Surface:
    """What the solids say about each texel."""

    normal: Array
    colour: Array
    convexity: Array
    carved: Array
    age: Array


def _survey(stones: Sequence[Hewn], owner: Array, position: Array) -> _Surface:
    count = len(position)
    surface = _Surface(*(np.zeros(shape, np.float32) for shape in [(count, 3)] * 2 + [count] * 3))
    for index, stone in enumerate(stones):
        piece, mine = stone.piece, np.flatnonzero(owner == index)
        p = piece.space.local(position[mine])
        surface.normal[mine] = stone.volume.normals(p) @ piece.space.axes
        surface.colour[mine] = piece.colour(p) if callable(piece.colour) else piece.colour
        surface.convexity[mine] = stone.convexity(p)
        surface.carved[mine] = piece.carving(p) if piece.carving else 0
        surface.age[mine] = piece.age
    return surface


def _weather(p: Array, surface: _Surface, shelter: Array) -> tuple[Array, Array, Array]:
    """Linear colour, height in metres, and how recessed each texel is."""
    broad, mottle, grain = fractal(p, 1.3, 6), fractal(p, 0.22, 9), noise(p, 0.028, 12)
    wall, shade = cells(p + np.column_stack([mottle, broad, -mottle]) * (0.015, 0.06, 0.012), 1.1)
    crack = ramp(0.016, 0.003, wall) * ramp(-0.1, 0.7, noise(p, 1.2, 13)) * surface.age
    pits = ramp(1.5, 2.2, noise(p, 0.06, 14) + 0.4 * broad) * surface.age
    flaked = ramp(0.55, 0.68, broad * 0.7 + mottle * 0.4) * surface.age
    recess = np.clip(surface.carved / 0.035 + crack + 0.5 * pits, 0, 1)
    recess = np.maximum(recess, ramp(-0.1, -1.1, surface.convexity) * 0.85)

    value = 1 + 0.13 * broad + 0.1 * mottle + 0.06 * grain + 0.2 * (shade - 0.5) * surface.age
    colour = surface.colour * value[:, None]
    colour = tint(colour, colour * (1.14, 0.98, 0.78), ramp(-0.3, 1.5, noise(p, 0.9, 15)))
    runoff = ramp(0.1, 1.6, noise(p, (0.13, 1.8, 0.13), 16) - 0.6 * broad)
    colour = tint(colour, colour * (0.46, 0.48, 0.46), runoff * 0.75 * surface.age)
    colour = tint(colour, colour * 1.45, ramp(0.2, 1.1, surface.convexity + 0.15 * mottle))
    lichen = ramp(1.55, 1.8, noise(p, 0.16, 17) * 0.7 + 0.35 * grain - 0.55 * broad)
    colour = tint(colour, (0.44, 0.42, 0.29), lichen * 0.7 * surface.age)
    colour = tint(colour, colour * (0.38, 0.36, 0.32), recess)

    damp = 0.95 * surface.normal[:, 1] + 0.5 * recess + 0.4 * shelter + 0.6 * fractal(p, 0.9, 18)
    moss = ramp(0.5, 1.15, damp + 0.25 * mottle + 0.17 * grain - 1.6 * (1 - surface.age))
    green = tint((0.035, 0.052, 0.018), (0.125, 0.14, 0.042), 0.5 + 0.22 * (mottle + grain))
    colour = tint(colour, green * (1 - 0.5 * recess[:, None]), moss * 0.93)

    height = 0.004 * mottle + 0.0007 * grain - 0.018 * crack - 0.008 * pits - 0.008 * flaked
    return colour, height - surface.carved + moss * (0.005 + 0.0012 * grain), recess


def paint(
    stones: Sequence[Hewn], buried: Field, shelter: Field, size: int, folder: Path
) -> tuple[list[Part], Maps]:
    """`buried` is negative where nothing is seen; `shelter` is the share of sky that is hidden."""
    mesh = join([stone.mesh for stone in stones])
    owner = np.repeat(np.arange(len(stones)), [len(stone.mesh.triangles) for stone in stones])
    hidden = (buried(mesh.points) < 0)[mesh.triangles].all(axis=1)
    importance = np.where(hidden, 0.15, vec([stone.piece.importance for stone in stones])[owner])
    uvs, normals = unwrap(mesh, importance, 1.5 / size), corner_normals(mesh, 42)

    texels = Texels(mesh, uvs, normals, size)
    surface = _survey(stones, owner[texels.triangle], texels.position)
    sheltered = shelter(texels.position + 0.3 * surface.normal)
    colour, height, recess = _weather(texels.position, surface, sheltered)
    bent = texels.tangent_space(surface.normal)
    bent[:, :2] -= np.clip(texels.slopes(height), -1.5, 1.5)
    bent[:, 2] = np.maximum(bent[:, 2], 0.4)
    maps = Maps(
        texels.save(folder / "stone_colour.jpg", srgb(colour)),
        texels.save(folder / "stone_occlusion.jpg", (1 - 0.55 * recess) * (1 - 0.8 * sheltered), 3),
        texels.save(folder / "stone_normal.jpg", unit(bent) * 0.5 + 0.5),
    )
    parts = [
        Part(stone.piece.material, stone.mesh, uvs[owner == n], normals[owner == n])
        for n, stone in enumerate(stones)
    ]
    return parts, maps


def shelter_of(solid: Volume) -> Field:
    """Approximates occlusion by how much of the space around a point is filled."""
    filled = ndimage.gaussian_filter(vec(solid.values < 0), 0.4 / solid.voxel, truncate=2.5)
    return replace(solid, values=ramp(0.15, 0.8, filled))
