"""Decodes vertex-animation textures from what docs/output.md says. FFmpeg reads the EXR files."""

import json
import struct
import subprocess
from pathlib import Path

import numpy as np


def read_attribute(glb: Path, name: str, width: int) -> np.ndarray:
    data = glb.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20:20 + length])
    accessor = gltf["accessors"][gltf["meshes"][0]["primitives"][0]["attributes"][name]]
    start = 28 + length + gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
    return np.frombuffer(data, "<f4", accessor["count"] * width, start).reshape(-1, width)


def read_exr(path: Path, width: int, height: int) -> np.ndarray:
    command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", "-f", "rawvideo",
               "-pix_fmt", "gbrapf32le", "-"]
    raw = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    green, blue, red, _ = np.frombuffer(raw, "<f4").reshape(4, height, width)
    return np.stack([red, green, blue], axis=-1)


def decode(description: Path) -> tuple[np.ndarray, np.ndarray]:
    """Positions and normals, by frame and vertex."""
    vat = json.loads(description.read_text())
    folder, width, height = description.parent, vat["width"], vat["height"]
    u, v = read_attribute(folder / vat["mesh"], "TEXCOORD_1", 2).T
    columns = (u * width).astype(int)
    rows = ((v + np.arange(vat["frames"])[:, None] / vat["frames"]) * height).astype(int)
    shares = read_exr(folder / vat["position_texture"], width, height)[rows, columns]
    normals = read_exr(folder / vat["normal_texture"], width, height)[rows, columns]
    low, high = np.array(vat["offset_range"]["min"]), np.array(vat["offset_range"]["max"])
    base = read_attribute(folder / vat["mesh"], "POSITION", 3)
    return base + low + shares * (high - low), 2 * normals - 1
