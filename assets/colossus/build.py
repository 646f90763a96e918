"""Builds colossus.glb and its density, length and comb maps, beside this file.

Needs Blender 3.4 with NumPy, SciPy, Pillow and scikit-image. From the repository's root:

    PYTHONPATH=assets/colossus blender -b --python-use-system-env -P assets/colossus/build.py
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import armour
import body
import coat
import gltf
import mask
import stonework
from clips import clips
from fields import Array, fold, norm, vec
from meshing import Volume, corner_normals, polygonise, sample, unwrap
from skeleton import BONE_INDEX, other_side
from stonework import Hewn
from texels import Texels

FOLDER = Path(__file__).resolve().parent
HIDE_TRIANGLES = 26000


def _stone_distance(stones: Sequence[Hewn], grid: Volume) -> Volume:
    """The distance to the nearest stone, on the hide's grid, up to half a metre."""
    limit = 0.5
    near = np.abs(grid.values) < 0.9
    p = fold(grid.positions(near))
    distance = np.full(len(p), limit, np.float32)
    for stone in stones:
        volume, points = stone.volume, stone.mesh.points
        low, high = points.min(axis=0) - limit, points.max(axis=0) + limit
        close = np.flatnonzero(((p > low) & (p < high)).all(axis=1))
        local = stone.piece.space.local(p[close])
        inside = np.clip(local, volume.low, volume.low + vec(volume.values.shape) * volume.voxel)
        distance[close] = np.minimum(distance[close], volume(inside) + norm(local - inside))
    values = np.full_like(grid.values, limit)
    values[near] = distance
    return replace(grid, values=values)


def _rigid(part: gltf.Part, bone: str) -> Array:
    return np.tile(np.eye(len(BONE_INDEX))[BONE_INDEX[bone]], (len(part.mesh.points), 1))


def build(scratch: Path) -> None:
    gltf.clear_scene()
    flesh = sample(body.hide, 12.5, 0.06)
    skin = polygonise(flesh, HIDE_TRIANGLES)
    stones = [stonework.hew(piece) for piece in mask.pieces() + armour.pieces()]
    clearance = _stone_distance(stones, flesh)
    whole = replace(flesh, values=np.minimum(flesh.values, clearance.values))
    shelter = stonework.shelter_of(whole)

    uvs = unwrap(skin, np.ones(len(skin.triangles)), 0.003)
    hide = gltf.Part("hide", skin, uvs, corner_normals(skin, 180))
    texels = Texels(skin, uvs, hide.normals, 1024)
    coat_maps = coat.paint(texels, clearance, shelter, FOLDER, scratch)
    carved, stone_maps = stonework.paint(stones, lambda p: flesh(p) + 0.01, shelter, 3072, scratch)
    gltf.add_material("hide", coat_maps, 0.85)
    gltf.add_material("stone", stone_maps, 0.88)
    gltf.add_material("horn", stone_maps, 0.5)
    gltf.add_glow("eyes", (0.05, 0.55, 1.0), 5)

    parts, weights = [hide], [body.skin_weights(skin)]
    for stone, part in zip(stones, carved):
        parts.append(part)
        weights.append(_rigid(part, stone.piece.bone))
        if stone.piece.paired:
            parts.append(part.mirrored())
            weights.append(_rigid(part, other_side(stone.piece.bone)))
    motion = clips()
    gltf.add_rig(gltf.add_model("colossus", parts), np.vstack(weights), motion)
    gltf.export(FOLDER / "colossus.glb")
    gltf.order_clips(FOLDER / "colossus.glb", list(motion))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        build(Path(temporary))
