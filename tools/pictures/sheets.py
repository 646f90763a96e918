"""Renders pictures with the program, and lays them out with captions."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/pelage"
IMAGES = ROOT / "docs/images"

Size = tuple[int, int]


def render(program: Path, scene: str, settings: Sequence[str], size: Size,
           time: float, options: Sequence[str] = ()) -> list[Image.Image]:
    """Returns the frames. Of two settings for one key, the later holds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ("%04d.png" if "--duration" in options else "still.png")
        command = [str(program.absolute()), "render", scene, "-o", str(path)]
        command += ["--size", f"{size[0]}x{size[1]}", "--time", str(time), *options]
        for setting in settings:
            command += ["--set", setting]
        subprocess.run(command, check=True)
        return [Image.open(frame).convert("RGB") for frame in sorted(Path(folder).glob("*.png"))]


def sheet(tiles: list[tuple[str, Image.Image]], columns: int, font_size: int = 14) -> Image.Image:
    try:
        font = ImageFont.truetype("DejaVuSans.ttf", font_size)
    except OSError:
        font = ImageFont.load_default(font_size)  # Pillow has a font of its own from 10.1
    width, height = tiles[0][1].size
    pitch = height + font_size + 12
    page = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * pitch), "#1a1b1e")
    for i, (caption, picture) in enumerate(tiles):
        x, y = i % columns * width, i // columns * pitch
        page.paste(picture, (x, y))
        ImageDraw.Draw(page).text((x + 8, y + height + 4), caption, "#e8e6e2", font)
    return page


def save(picture: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=88, subsampling=0, optimize=True)


def save_moving(frames: list[Image.Image], fps: int, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=1000 // fps, quality=62)
