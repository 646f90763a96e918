"""check.py PROGRAM READERS INPUT...: compares what other programs read with what Pelage meant."""

import json
import os
import tempfile
from pathlib import Path

import numpy as np

import check_engines
import decode_vat
from harness import (HERE, INPUTS, PROGRAM, READERS, bounds, expect_same, export, read_obj,
                     read_with_blender, run, validate)

FURRED = INPUTS[0]
SOME = "--set fur.count=9000 --set export.count=9000"


def read_hair(path: str) -> dict[str, np.ndarray]:
    strands, points, arrays, segments = np.fromfile(path, "<u4", 4, offset=4)
    listed = np.fromfile(path, "<u2", strands if arrays & 1 else 0, offset=128)
    floats = np.fromfile(path, "<f4", offset=128 + listed.nbytes)
    xyz, widths, rgb = np.split(floats, [3 * points, 4 * points])
    return {"counts": 1 + (listed.astype(int) if arrays & 1 else np.full(strands, segments)),
            "points": xyz.reshape(-1, 3), "widths": widths, "colours": rgb.reshape(-1, 3)}


def expect_body(what: str, found: np.ndarray, meant: np.ndarray) -> None:
    """Blender orders vertices by material, and repeats those that two materials share."""
    both = np.sort(found, axis=0), np.sort(meant, axis=0)
    if len(found) != len(meant):
        both = bounds(found), bounds(meant)
    expect_same(what, *both, 1e-4)


def check_fur() -> None:
    layers = json.loads(run(PROGRAM, "info", FURRED, "--json"))["layers"]
    names = ["Fur", *(layer["name"] for layer in layers)]
    fur = f"{SOME} --set export.unit=1 --fps 4"
    hair = read_hair(export(FURRED, "fur.hair", f"{fur} --time 0.5"))
    body = read_obj(export(FURRED, "body.obj", f"{fur} --time 0.5 --set export.what=surface"))
    for name, timing, frame in ("posed", "--time 0.5", 0), ("range", "--duration 1", 2):
        usd = export(FURRED, f"{name}.usda", f"{fur} {timing}")
        run(f"{READERS}/usd/bin/usdchecker", usd)
        print(f"ok  usdchecker, {usd}")
        run(f"{READERS}/usd/bin/python", HERE / "read_usd.py", usd, frame, "usd.npz")
        found = np.load("usd.npz")
        for key, meant in hair.items():
            share = 1e-3 if key == "colours" else 1e-5
            expect_same(f"OpenUSD, {usd}, {key}", found[key], meant, share)
        expect_same(f"OpenUSD, {usd}, extent", bounds(found["extent"]), bounds(hair["points"]),
                    2e-3)
        expect_same(f"OpenUSD, {usd}, body", found["body"], body)

        glb = export(FURRED, f"{name}.glb", f"{fur} {timing}")
        validate(glb)
        meshes = read_with_blender(glb, frame / 4)
        ribbons = np.concatenate([meshes[name] for name in names if name in meshes])
        left, right = ribbons[0::2], ribbons[1::2]
        expect_same(f"Blender, {glb}, ribbon centres", (left + right) / 2, hair["points"])
        widths = np.linalg.norm(left - right, axis=1)
        expect_same(f"Blender, {glb}, widths", widths, hair["widths"], 1e-2)
        expect_body(f"Blender, {glb}, body", meshes["Body"], body)


def check_rest() -> None:
    """At rest there is a rig, which must leave everything where it is."""
    rest = f"{SOME} --set export.pose=rest"
    validate(export(FURRED, "rest.glb", rest))
    run(f"{READERS}/usd/bin/usdchecker", export(FURRED, "rest.usda", rest))
    run(f"{READERS}/usd/bin/python", HERE / "read_usd.py", "rest.usda", 0, "usd.npz")
    found = np.load("usd.npz")
    for key in "points", "body":
        expect_same(f"OpenUSD, rest.usda, skinned {key}", found[f"skinned_{key}"], found[key], 1e-3)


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
    check_rest()
    check_wind()
    check_engines.check_vat()
    for source in INPUTS:
        check_engines.check_game(source)
