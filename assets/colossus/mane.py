"""Writes mane.png, for the layer of long hair: red is its density, and green its length.

It reads the built model and its density map, and needs only NumPy and Pillow:

    python3 assets/colossus/mane.py
"""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

FOLDER = Path(__file__).resolve().parent
SIDE = 512
DTYPES = {5123: "<u2", 5125: "<u4", 5126: "<f4"}


def _hide() -> tuple[Array, Array]:
    """Each triangle's corners, and their UVs."""
    data = (FOLDER / "colossus.glb").read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20:20 + size])

    def read(index: int, width: int) -> Array:
        accessor = gltf["accessors"][index]
        start = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + size + 28
        return np.frombuffer(data, DTYPES[accessor["componentType"]], accessor["count"] * width,
                             start + accessor.get("byteOffset", 0)).reshape(-1, width)

    hide = next(primitive for mesh in gltf["meshes"] for primitive in mesh["primitives"]
                if gltf["materials"][primitive["material"]]["name"] == "hide")
    corners = read(hide["indices"], 1).astype(int).reshape(-1, 3)
    attributes = hide["attributes"]
    return read(attributes["POSITION"], 3)[corners], read(attributes["TEXCOORD_0"], 2)[corners]


def _texel_positions() -> Array:
    """Texels just off an island take the position of one that is on it."""
    corners, uvs = _hide()
    weights = np.random.default_rng(1).dirichlet((1, 1, 1), 200)
    x, y = np.clip((weights @ uvs).reshape(-1, 2) * SIDE, 0, SIDE - 1).astype(int).T
    positions = np.full((SIDE, SIDE, 3), np.nan)
    positions[y, x] = (weights @ corners).reshape(-1, 3)
    for shift, axis in [(1, 0), (-1, 0), (1, 1), (-1, 1)] * 2:
        positions = np.where(np.isnan(positions), np.roll(positions, shift, axis), positions)
    return np.nan_to_num(positions).reshape(-1, 3)


def _zone(p: Array, centre: tuple[float, ...], radii: tuple[float, ...]) -> Array:
    """1 within an ellipsoid, fading to 0 just beyond it."""
    return np.clip((1.08 - np.linalg.norm((p - centre) / radii, axis=1)) / 0.22, 0, 1)


def main() -> None:
    p = _texel_positions()
    mane = _zone(p, (0, 10.3, 1.15), (1.75, 1.9, 1.6))
    beard = _zone(p, (0, 8.2, 2.9), (0.95, 0.85, 0.9))
    beard *= 1 - _zone(p, (0, 8.5, 3.5), (0.85, 0.55, 0.75))  # it would be caught in the mouth
    hide = Image.open(FOLDER / "density.png").convert("L").resize((SIDE, SIDE))
    density = np.maximum(0.7 * mane, beard) * np.asarray(hide).reshape(-1) / 255
    length = np.where(density > 0, 0.55 + 0.45 * np.maximum(mane, 0.8 * beard), 0.55)
    channels = np.stack([density, length, 0 * length], 1).reshape(SIDE, SIDE, 3)
    Image.fromarray((255 * channels).round().astype(np.uint8)).save(FOLDER / "mane.png")


if __name__ == "__main__":
    main()
