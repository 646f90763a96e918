#!/usr/bin/python3
"""Renders the pictures of docs/wind.md into docs/images. Run tools/build first."""

import subprocess
import tempfile
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
# The lessons are easier to read without the landscape.
STUDIO = ["grass.count=0", "ground.kind=floor", "sky.backdrop=studio", "sky.haze=0"]
CAPTION = 26  # pixels

Tile = tuple[str, str, list[str]]  # caption, scene and settings


def render(scene: str, settings: list[str], size: tuple[int, int], time: float) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tile.png"
        command = [str(ROOT / "build/pelage"), "render", scene, "-o", str(path)]
        command += ["--size", f"{size[0]}x{size[1]}", "--time", str(time)]
        # Of two values for one key, the later holds.
        for setting in ["record.samples=4", "record.shutter=0", *settings]:
            command += ["--set", setting]
        subprocess.run(command, check=True)
        with Image.open(path) as picture:
            return picture.convert("RGB")


def sheet(name: str, tiles: list[Tile], columns: int, size: tuple[int, int], time: float) -> None:
    font = ImageFont.truetype("DejaVuSans.ttf", 14)
    rows = -(-len(tiles) // columns)
    page = Image.new("RGB", (columns * size[0], rows * (size[1] + CAPTION)), "#1a1b1e")
    for i, (caption, scene, settings) in enumerate(tiles):
        x, y = i % columns * size[0], i // columns * (size[1] + CAPTION)
        page.paste(render(scene, settings, size, time), (x, y))
        ImageDraw.Draw(page).text((x + 8, y + size[1] + 4), caption, "#e8e6e2", font)
    (ROOT / "docs/images").mkdir(exist_ok=True)
    page.save(ROOT / f"docs/images/wind_{name}.jpg", quality=88, subsampling=0)


def main() -> None:
    lessons = tomllib.loads((ROOT / "assets/lessons.toml").read_text(encoding="utf-8"))

    steps: list[Tile] = []
    for i, step in enumerate(lessons["step"]):
        later = reversed(lessons["step"][i + 1:])
        held = [setting for each in later for setting in each["before"]]
        steps.append((f"{i + 1}  {step['title']}", "flag", STUDIO + held))
    sheet("steps", steps, 5, (280, 250), 0.62)

    mistakes: list[Tile] = []
    for mistake in lessons["mistake"]:
        cured = STUDIO + mistake.get("setup", [])
        mistakes.append((mistake["title"], mistake["scene"], cured + [mistake["wrong"]]))
        mistakes.append(("Cured", mistake["scene"], cured))
    sheet("mistakes", mistakes, 4, (340, 230), 0.62)

    far = ["camera.position=-2.6,4.4,6", "camera.target=0.8,2,0"]
    views = [("flag", ["view.sway=mask"]), ("tree", ["view.sway=mask"]),
             ("flag", ["view.sway=normals"]),
             ("flag", ["model.subdivisions=24", "view.wireframe=true"]),
             ("flag", [*far, "view.bounds=true"]), ("flag", [*far, "view.arrows=true"])]
    sheet("views", [(keys[-1], scene, STUDIO + keys) for scene, keys in views], 3, (460, 300), 0)

    scenes: list[Tile] = [(name, name, []) for name in ("flag", "tufts", "water", "tree")]
    sheet("scenes", scenes, 2, (800, 450), 0)


if __name__ == "__main__":
    main()
