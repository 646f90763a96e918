"""Lights coats in Pelage and in Blender's Cycles, and prints how far apart they are.

Each model gets white, ginger, brown and black coats, short and long by turns, under a sun from the
front, the side and behind, and then in each environment. It needs blender and ffmpeg, and fails if
a ratio is outside 0.9 to 1.1 or an error is over 0.15 (0.25 with the sun behind).
"""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
COLOURS = {"white": "#f0f0f0", "ginger": "#d08a40", "brown": "#6b4226", "black": "#181818"}
COLOURED = ("fur.root_colour", "fur.tip_colour", "surface.tint")
SUNS = {"front": (290, 35), "side": (10, 25), "behind": (100, 20)}  # azimuth and elevation
BLOCKS = 24  # across a picture
# One colour all over, and nothing but the light in question.
PLAIN = {"model.clip": "none", "wind.strength": 0, "ground.kind": "none", "fur.lod": "false",
         "fur.colouring": "gradient", "fur.strand_variation": 0, "fur.clump_variation": 0,
         "fur.roughness": 0.35, "fur.count": 40000, "fur.width": 0.003, "fur.clump_size": 0.06,
         "fur.tuft_size": 0.16, "sun.colour": "#ffffff", "sun.softness": 1, "export.space": "stage",
         "render.transparent": "true", "render.bloom": 0, "camera.fov": 35,
         "camera.position": "1.2,1.9,4.2", "camera.target": "0,1,0"}

Settings = dict[str, object]


def lights_for(environments: list[Path]) -> dict[str, Settings]:
    lights: dict[str, Settings] = {
        name: {"sun.azimuth": azimuth, "sun.elevation": elevation, "sun.intensity": 4,
               "sky.light": 0}
        for name, (azimuth, elevation) in SUNS.items()}
    for path in environments:
        lights[path.stem] = {"sky.environment": str(path.resolve()), "sun.intensity": 0,
                             "sky.light": 1}
    return lights


def load_picture(path: Path, size: int) -> np.ndarray:
    """Linear and premultiplied."""
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", str(path),
                                   "-pix_fmt", "gbrapf32le", "-f", "rawvideo", "-"])
    green, blue, red, alpha = np.frombuffer(raw, np.float32).reshape(4, size, size)
    return np.dstack([red, green, blue, alpha])


def render_pairs(arguments: argparse.Namespace, model: Path, coat: Settings,
                 lights: dict[str, Settings]) -> list[tuple[np.ndarray, np.ndarray]]:
    """Pelage's picture and Cycles's, for each light."""
    size = arguments.size
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def pelage(words: list[str], output: str, more: Settings) -> None:
            sets = [f"--set={key}={value}" for key, value in (coat | more).items()]
            subprocess.run([arguments.program, *words, model, "-o", folder / output, *sets],
                           check=True, stdout=subprocess.DEVNULL)

        pelage(["export"], "coat.hair", {})
        pelage(["export"], "skin.obj", {"export.what": "surface"})
        job = {"coat": coat, "lights": lights, "size": size, "samples": arguments.samples}
        (folder / "job.json").write_text(json.dumps(job))
        subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                        "--python", HERE / "cycles.py"], check=True, cwd=folder,
                       stdout=subprocess.DEVNULL, env=os.environ | {"PATH": "/usr/bin"})
        for light, settings in lights.items():
            pelage(["render", "--size", f"{size}x{size}"], f"{light}.ours.exr", settings)
        return [(load_picture(folder / f"{light}.ours.exr", size),
                 load_picture(folder / f"{light}.exr", size)) for light in lights]


def ratio_and_error(ours: np.ndarray, traced: np.ndarray) -> tuple[float, float]:
    """Over the blocks that are mostly animal: of the luminance, and of the three channels."""
    side = len(ours) // BLOCKS
    a, b = (picture.reshape(BLOCKS, side, BLOCKS, side, 4).mean((1, 3))
            for picture in (ours, traced))
    a, b = a[b[..., 3] > 0.5, :3], b[b[..., 3] > 0.5, :3]
    weights = np.array([0.2126, 0.7152, 0.0722])
    return a.sum(0) @ weights / (b.sum(0) @ weights), np.abs(a - b).sum() / b.sum()


def save_pairs(pairs: list[tuple[np.ndarray, np.ndarray]], path: Path) -> None:
    """Pelage's above Cycles's, over dark grey."""
    sheet = np.hstack([np.vstack(pair) for pair in pairs])
    light = np.clip(sheet[..., :3] + 0.02 * (1 - sheet[..., 3:]), 0, 1)
    Image.fromarray(np.uint8(255 * light ** (1 / 2.2))).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--program", type=Path, default=HERE.parents[1] / "build/pelage")
    parser.add_argument("--environment", type=Path, action="append", default=[])
    parser.add_argument("--colour", choices=COLOURS, action="append")
    parser.add_argument("--light", action="append", help="only this one, by its name in the table")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--size", type=int, default=192, help=f"pixels: a multiple of {BLOCKS}")
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--pictures", type=Path, help="a folder for each coat's pictures")
    arguments = parser.parse_args()
    lights = {name: light for name, light in lights_for(arguments.environment).items()
              if name in (arguments.light or [name])}
    print("ratio and error".ljust(24), *(name[:10].ljust(10) for name in lights))
    misses = 0
    for i, model in enumerate(arguments.models):
        for k, colour in enumerate(arguments.colour or COLOURS):
            length = (0.12, 0.04)[(i + k) % 2]
            coat = PLAIN | dict.fromkeys(COLOURED, COLOURS[colour])
            coat |= {"fur.length": length} | dict(text.split("=", 1) for text in arguments.set)
            pairs = render_pairs(arguments, model, coat, lights)
            figures = [ratio_and_error(*pair) for pair in pairs]
            print(f"{model.stem} {colour} {coat['fur.length']}".ljust(24),
                  *(f"{ratio:.2f} {error:.2f} " for ratio, error in figures), flush=True)
            misses += sum(abs(ratio - 1) > 0.1 or error > (0.25 if name == "behind" else 0.15)
                          for name, (ratio, error) in zip(lights, figures))
            if arguments.pictures:
                save_pairs(pairs, arguments.pictures / f"{model.stem}-{colour}.png")
    if misses:
        raise SystemExit(f"{misses} outside the limits")
