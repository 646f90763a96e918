"""Generated inputs, of sizes that no file in the repository has."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mesh = tuple[NDArray[np.float32], NDArray[np.uint32]]
COMPONENT_TYPES = {"uint16": 5123, "uint32": 5125, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}


def torus(triangles: int) -> Mesh:
    """Rows of position, normal and UV, and rows of indices."""
    rows = round((triangles / 5) ** 0.5)
    columns = triangles // (2 * rows)
    v, u = np.mgrid[0:1:(rows + 1) * 1j, 0:1:(columns + 1) * 1j].reshape(2, -1)  # type: ignore
    ring = np.stack([np.cos(2 * np.pi * u), 0 * u, -np.sin(2 * np.pi * u)], 1)
    normal = ring * np.cos(2 * np.pi * v)[:, None] + np.outer(np.sin(2 * np.pi * v), [0, 1, 0])
    first = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1)
    corners = first + np.array([0, 1, columns + 2, 0, columns + 2, columns + 1])
    vertices = np.column_stack([ring + 0.4 * normal, normal, u, v])
    return vertices.astype(np.float32), corners.reshape(-1, 3).astype(np.uint32)


class Glb:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, rows: NDArray[Any], dtype: str = "float32") -> int:
        """Returns the index of the rows' accessor."""
        rows = rows.astype(dtype).reshape(len(rows), -1)
        self.accessors.append({
            "bufferView": len(self.views), "componentType": COMPONENT_TYPES[dtype],
            "type": ELEMENT_TYPES[rows.shape[1]], "count": len(rows),
            "min": rows.min(0).tolist(), "max": rows.max(0).tolist()})
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.data += rows.tobytes()
        return len(self.views) - 1

    def save(self, path: Path, **content: Any) -> None:
        text = json.dumps({
            "asset": {"version": "2.0"}, "buffers": [{"byteLength": len(self.data)}],
            "bufferViews": self.views, "accessors": self.accessors, **content}).encode()
        text += b" " * (-len(text) % 4)
        length = 28 + len(text) + len(self.data)
        path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON") + text
                         + struct.pack("<I4s", len(self.data), b"BIN") + self.data)


def write_glb(path: Path, triangles: int, joints: int) -> None:
    """A torus with a wave running round it, so that skin and collider change at every step."""
    vertices, corners = torus(triangles)
    glb = Glb()
    share, joint = np.modf(vertices[:, 6] * joints)
    unused = np.zeros((len(vertices), 2))
    attributes = {
        "POSITION": glb.add(vertices[:, :3]),
        "NORMAL": glb.add(vertices[:, 3:6]),
        "TEXCOORD_0": glb.add(vertices[:, 6:]),
        "JOINTS_0": glb.add(np.column_stack([joint, joint + 1, unused]) % joints, "uint16"),
        "WEIGHTS_0": glb.add(np.column_stack([1 - share, share, unused]))}
    times = np.linspace(0, 1, 17)
    keys = glb.add(times)
    waves = (np.sin(2 * np.pi * (times + 2 * i / joints)) for i in range(joints))
    samplers = [{"input": keys, "output": glb.add(np.outer(wave, [0, 0.15, 0]))} for wave in waves]
    channels = [{"sampler": i, "target": {"node": i, "path": "translation"}} for i in range(joints)]
    primitive = {"attributes": attributes, "indices": glb.add(corners.reshape(-1), "uint32")}
    root = {"children": list(range(joints))}
    glb.save(path, nodes=[{}] * joints + [root, {"mesh": 0, "skin": 0}],
             scenes=[{"nodes": [joints, joints + 1]}], skins=[{"joints": list(range(joints))}],
             meshes=[{"primitives": [primitive]}],
             animations=[{"samplers": samplers, "channels": channels}])


def write_obj(path: Path, triangles: int) -> None:
    vertices, corners = torus(triangles)
    with path.open("w") as file:
        for line, rows in (("v %f %f %f\nvn %f %f %f\nvt %f %f\n", vertices),
                           ("f" + " %d/%d/%d" * 3 + "\n", np.repeat(corners + 1, 3, axis=1))):
            file.write(line * len(rows) % tuple(rows.reshape(-1).tolist()))


def write_mask(path: Path) -> None:
    Image.effect_mandelbrot((2048, 2048), (-2, -1.5, 1, 1.5), 20).save(path)


def write_herd(path: Path, look: str, model: str, side: int) -> None:
    """A square of one animal, all in view, each turned its own way and out of step."""
    random = np.random.default_rng(1)
    lines = [look, "[camera]", f"position = [{1.6 * side}, {2.0 * side}, {3.4 * side}]",
             "target = [0, -1, 1.5]"]
    for i in range(side * side):
        x, z = (2.6 * (cell - (side - 1) / 2) for cell in divmod(i, side))
        lines += [f"[object.animal{i}]", f'file = "{model}"', f"model.position = [{x}, 0, {z}]",
                  f"model.rotation = [0, {random.uniform(0, 360)}, 0]",
                  f"model.start = {random.uniform(0, 3)}"]
    path.write_text("\n".join(lines) + "\n")
