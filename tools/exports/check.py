"""check.py PROGRAM READERS INPUT: compares what other programs read with .hair and .obj exports."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import decode_vat

HERE = Path(__file__).resolve().parent
PROGRAM, READERS, FURRED = (os.path.abspath(a) if os.path.exists(a) else a for a in sys.argv[1:])


def run(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            env=os.environ | {"NODE_PATH": f"{READERS}/node_modules"})
    if result.returncode != 0:
        sys.exit(f"FAILED: {' '.join(map(str, command))}\n{result.stdout}{result.stderr}")
    return result.stdout.strip()


def export(source: str, name: str, options: str) -> str:
    run(PROGRAM, "export", source, "-o", name, *options.split())
    return name


def expect_same(what: str, found: np.ndarray, meant: np.ndarray, share: float = 1e-5) -> None:
    """The two may differ by `share` of the largest value."""
    if found.shape != meant.shape:
        sys.exit(f"FAILED: {what} has shape {found.shape}, not {meant.shape}")
    error = np.abs(found - meant).max() / np.abs(meant).max()
    if not error <= share:
        sys.exit(f"FAILED: {what} is off by {error:.2g} of its size")
    print(f"ok  {what}: {len(found)} values, within {error:.1g}")


def bounds(points: np.ndarray) -> np.ndarray:
    return np.array([points.min(axis=0), points.max(axis=0)])


def read_hair(path: str) -> dict[str, np.ndarray]:
    strands, points, _, segments = np.fromfile(path, "<u4", 4, offset=4)
    xyz, widths, rgb = np.split(np.fromfile(path, "<f4", offset=128), [3 * points, 4 * points])
    return {"counts": np.full(strands, segments + 1), "points": xyz.reshape(-1, 3),
            "widths": widths, "colours": rgb.reshape(-1, 3)}


def read_obj(path: str, tag: str = "v") -> np.ndarray:
    lines = (line.split() for line in Path(path).read_text().splitlines())
    return np.array([words[1:] for words in lines if words[0] == tag], float)


def read_with_blender(path: str, seconds: float) -> Any:
    run("blender", "-b", "--python-exit-code", 1, "-P", HERE / "read_blender.py", "--",
        path, seconds, "blender.npz")
    return np.load("blender.npz")


def validate(path: str) -> None:
    print(f"ok  gltf-validator, {path}: {run('node', HERE / 'validate_gltf.js', path)}")


def expect_body(what: str, found: np.ndarray, meant: np.ndarray) -> None:
    """Blender orders vertices by material, and repeats those that two materials share."""
    both = np.sort(found, axis=0), np.sort(meant, axis=0)
    if len(found) != len(meant):
        both = bounds(found), bounds(meant)
    expect_same(what, *both, 1e-4)


def check_fur() -> None:
    coat = "--set fur.count=9000 --fps 4"
    hair = read_hair(export(FURRED, "fur.hair", f"{coat} --time 0.5"))
    body = read_obj(export(FURRED, "body.obj", f"{coat} --time 0.5"))
    for name, timing, frame in ("posed", "--time 0.5", 0), ("range", "--duration 1", 2):
        usd = export(FURRED, f"{name}.usda", f"{coat} {timing}")
        run(f"{READERS}/usd/bin/usdchecker", usd)
        print(f"ok  usdchecker, {usd}")
        run(f"{READERS}/usd/bin/python", HERE / "read_usd.py", usd, frame, "usd.npz")
        found = np.load("usd.npz")
        for key, meant in hair.items():
            share = 1e-3 if key == "colours" else 1e-5
            expect_same(f"OpenUSD, {usd}, {key}", found[key], meant, share)
        expect_same(f"OpenUSD, {usd}, extent", found["extent"], bounds(hair["points"]), 2e-3)
        expect_same(f"OpenUSD, {usd}, body", found["body"], body)

        glb = export(FURRED, f"{name}.glb", f"{coat} {timing}")
        validate(glb)
        meshes = read_with_blender(glb, frame / 4)
        left, right = meshes["Fur"][0::2], meshes["Fur"][1::2]
        expect_same(f"Blender, {glb}, ribbon centres", (left + right) / 2, hair["points"])
        widths = np.linalg.norm(left - right, axis=1)
        expect_same(f"Blender, {glb}, widths", widths, hair["widths"], 1e-2)
        expect_body(f"Blender, {glb}, body", meshes["Body"], body)


def check_wind() -> None:
    validate(export("flag", "loop.glb", "--set export.what=loop"))
    validate(export("flag", "vat.glb", "--set export.what=vat"))
    vat = json.loads(Path("vat.json").read_text())
    positions, normals = decode_vat.decode(Path("vat.json"))
    expect_same("decoder, vat.json, bounds", bounds(positions.reshape(-1, 3)),
                np.array([vat["bounds"]["min"], vat["bounds"]["max"]]))
    # The second half of a loop is not faded, so there it is the motion on stage.
    frame = vat["frames"] * 3 // 4
    seconds = frame / vat["fps"]
    flag = export("flag", "flag.obj", f"--time {seconds}")
    expect_same("decoder, vat.json, positions", positions[frame], read_obj(flag))
    expect_same("decoder, vat.json, normals", normals[frame], read_obj(flag, "vn"), 1e-3)
    for glb, time, meant in (("loop.glb", seconds, read_obj(flag)), ("vat.glb", 0, positions[0]),
                             ("loop.glb", vat["duration"], positions[0])):
        expect_body(f"Blender, {glb} at {time:.2f} s", read_with_blender(glb, time)["Body"], meant)


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    check_fur()
    check_wind()
