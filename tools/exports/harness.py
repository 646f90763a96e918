"""What the checks share: running Pelage and the readers, and comparing what they find."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
PROGRAM, READERS, *INPUTS = (os.path.abspath(a) if os.path.exists(a) else a for a in sys.argv[1:])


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


def read_obj(path: str, tag: str = "v") -> np.ndarray:
    lines = (line.split() for line in Path(path).read_text().splitlines())
    return np.array([words[1:] for words in lines if words[0] == tag], float)


def read_with_blender(path: str, seconds: float, *more: object) -> Any:
    run("blender", "-b", "--python-exit-code", 1, "-P", HERE / "read_blender.py", "--",
        path, seconds, "blender.npz", *more)
    return np.load("blender.npz")


def validate(path: str) -> None:
    print(f"ok  gltf-validator, {path}: {run('node', HERE / 'validate_gltf.js', path)}")
