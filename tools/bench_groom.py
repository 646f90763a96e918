#!/usr/bin/python3
"""Print a table of the CPU's time for loading, scattering and painting, by model size.

Usage: tools/bench_groom.py [BUILD_FOLDER]    (after tools/build)
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mesh = tuple[NDArray[np.float32], NDArray[np.uint32]]
RUNS = 3  # the best is reported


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


def write_glb(path: Path, mesh: Mesh) -> None:
    vertices, corners = mesh
    data = vertices.tobytes() + corners.tobytes()
    floats = {"bufferView": 0, "componentType": 5126, "count": len(vertices)}
    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}
    text = json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 3}]}],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertices.nbytes, "byteStride": 32},
            {"buffer": 0, "byteLength": corners.nbytes, "byteOffset": vertices.nbytes}],
        "accessors": [
            {**floats, "type": "VEC3"},
            {**floats, "type": "VEC3", "byteOffset": 12},
            {**floats, "type": "VEC2", "byteOffset": 24},
            {"bufferView": 1, "componentType": 5125, "count": corners.size, "type": "SCALAR"}],
    }).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    path.write_bytes(header + text + struct.pack("<I4s", len(data), b"BIN") + data)


def write_obj(path: Path, mesh: Mesh) -> None:
    vertices, corners = mesh
    with path.open("w") as file:
        np.savetxt(file, vertices, "v %f %f %f\nvn %f %f %f\nvt %f %f")
        np.savetxt(file, np.repeat(corners + 1, 3, axis=1), "f" + " %d/%d/%d" * 3)


def measure(program: Path, files: list[Path]) -> dict[str, float]:
    best: dict[str, float] = {}
    for _ in range(RUNS):
        for line in subprocess.check_output([program, *files], text=True).splitlines():
            name, value = line.split("\t")
            best[name] = min(float(value), best.get(name, float("inf")))
    return best


def main() -> None:
    build = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "build"
    subprocess.run(["cmake", "--build", build, "-t", "groom_bench"], check=True, stdout=sys.stderr)
    program = build.resolve() / "groom_bench"
    table = {}
    with tempfile.TemporaryDirectory() as folder:
        glb, obj, mask = (Path(folder, name) for name in ("a.glb", "a.obj", "mask.png"))
        Image.effect_mandelbrot((2048, 2048), (-2, -1.5, 1, 1.5), 20).save(mask)
        for triangles in (200_000, 2_000_000):
            mesh = torus(triangles)
            write_glb(glb, mesh)
            write_obj(obj, mesh)
            for name, files in (("glb", [glb]), ("glb, masked", [glb, mask]), ("obj", [obj])):
                table[f"{triangles:,} {name}"] = measure(program, files)
    print("| triangles |", " | ".join(table), "|\n| --- |" + " --: |" * len(table))
    for row in next(iter(table.values())):
        print(f"| {row} |", " | ".join(f"{column[row]:.4g}" for column in table.values()), "|")


if __name__ == "__main__":
    main()
