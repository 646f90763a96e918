"""Scenes of long hair on other people's models, which the tests also use."""

import json
from pathlib import Path

SINTEL = """format = 2
camera = {{ position = [0.3, 1.58, 0.95], target = [0, 1.51, 0], fov = 24 }}
sun = {{ azimuth = 330, elevation = 35, intensity = 5, softness = 10 }}
wind = {{ strength = 0, direction = 100 }}

[keyframes]
"model.rotation" = [[0.2, [0, 0, 0]], [0.45, [0, 90, 0]], [0.7, [0, 90, 0]], [0.95, [0, 0, 0]]]
"wind.strength" = [[1.6, 0], [1.9, 15], [3, 15], [3.2, 0]]

[object.sintel]
file = {body}
model.size = 0.43
model.centre = false
surface.tint = "#d8b8a4"
fur.groom = {groom}
fur.children = 4
fur.width = 0.00025
fur.colouring = "melanin"
fur.melanin = 0.62
fur.redness = 0.75
fur.lod = false
"""

HORSE = """format = 2
camera = {{ position = [3.6, 1.2, -1.6], target = [0, 0.8, -0.45], fov = 30 }}
sun = {{ azimuth = 60, elevation = 35, intensity = 5, softness = 10 }}
wind = {{ strength = 8, direction = 90 }}
ground.kind = "floor"

[object.horse]
file = {body}
model.clip = "Armature|Run"
fur.count = 400_000
fur.length = 0.02

[object.horse.layer.tail]
fur.preset = "tail"
fur.length = 0.75
fur.colouring = "gradient"
fur.root_colour = "#8a6a40"
fur.tip_colour = "#e6d2a8"
fur.start_bald = true
paint = [{{ brush = "grow", centre = [5, 470, -360], normal = [0, 0, 0], radius = 70 }}]
"""


def write_scenes(models: Path, folder: Path) -> None:
    """Writes sintel.toml and horse.toml. `models` is laid out as PELAGE_TEST_MODELS is."""
    def quoted(name: str) -> str:
        return json.dumps(str((models / name).absolute()), ensure_ascii=False)

    (folder / "sintel.toml").write_text(SINTEL.format(
        body=quoted("grooms/sintel/sintel.obj"),
        groom=quoted("grooms/sintel/sintel_hair_16points.tfx")), encoding="utf-8")
    (folder / "horse.toml").write_text(HORSE.format(body=quoted("fbx/quaternius_Horse.fbx")),
                                       encoding="utf-8")
