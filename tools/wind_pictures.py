#!/usr/bin/python3
"""Renders the pictures of docs/wind.md into docs/images. Run tools/build first."""

import tomllib

from pictures import sheets
from pictures.sheets import IMAGES, PROGRAM, ROOT

# The lessons are easier to read without the landscape.
STUDIO = ["grass.count=0", "ground.kind=floor", "sky.backdrop=studio", "sky.haze=0"]

Tile = tuple[str, str, list[str]]  # caption, scene and settings


def sheet(name: str, tiles: list[Tile], columns: int, size: sheets.Size, time: float) -> None:
    pictures = [(caption, sheets.render(PROGRAM, scene, ["record.samples=4", *keys], size, time)[0])
                for caption, scene, keys in tiles]
    sheets.save(sheets.sheet(pictures, columns), IMAGES / f"wind_{name}.jpg")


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


if __name__ == "__main__":
    main()
