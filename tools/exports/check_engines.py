"""Plays exports in three.js and in Blender, and compares their silhouettes with Pelage's."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from harness import HERE, PROGRAM, READERS, bounds, export, read_obj, run, validate

LEAST_OVERLAP = 0.9  # the area that both cover, over the area that either does
SIZE = 640, 480
FOV = 30
# In stage space and with no lift from the floor, one camera serves Pelage and the export.
STAGE = "--set export.space=stage --set model.centre=false --set ground.kind=none"


def framed(source: str, options: str, time: float, direction: list[float]) -> dict[str, Any]:
    """A shot of the whole subject, which Pelage draws as its `reference`."""
    low, high = bounds(read_obj(export(source, "framed.obj", f"{options} --time {time}")))
    target = (low + high) / 2
    position = target + 1.8 * np.linalg.norm(high - low) * np.array(direction)
    camera = {"position": ",".join(map(str, position)), "target": ",".join(map(str, target)),
              "fov": FOV, "follow": "false", "turntable": 0}
    run(PROGRAM, "render", source, "-o", "pelage.png", "--size", "{}x{}".format(*SIZE),
        "--time", time, *options.split(), "--set", "render.transparent=true",
        *(f"--set=camera.{key}={value}" for key, value in camera.items()))
    return {"time": time, "position": list(position), "target": list(target), "fov": FOV,
            "size": SIZE, "picture": "played.png"}


def compare(what: str, *players: tuple[str, list[object]]) -> None:
    """Each player's command draws played.png. The pictures are kept side by side."""
    pictures = [Image.open("pelage.png").convert("RGBA")]
    overlaps = {}
    for player, command in players:
        run(*command)
        pictures.append(Image.open("played.png").convert("RGBA"))
        ours, theirs = (np.array(p)[..., 3] > 127 for p in (pictures[0], pictures[-1]))
        overlaps[player] = (ours & theirs).sum() / (ours | theirs).sum()
    sheet = Image.new("RGBA", (SIZE[0] * len(pictures), SIZE[1]), "slategrey")
    for index, picture in enumerate(pictures):
        sheet.alpha_composite(picture, (SIZE[0] * index, 0))
    path = Path(READERS, "pictures", "".join(c if c.isalnum() else "_" for c in what) + ".png")
    path.parent.mkdir(exist_ok=True)
    sheet.save(path)
    for player, overlap in overlaps.items():
        if not overlap >= LEAST_OVERLAP:
            sys.exit(f"FAILED: {player}, {what}, overlaps by {overlap:.1%}: see {path}")
        print(f"ok  {player}, {what}: overlaps by {overlap:.1%}")


def in_three(shot: dict[str, Any]) -> tuple[str, list[object]]:
    Path("shots.json").write_text(json.dumps([shot]))
    return "three.js", ["node", HERE / "play_three.js", "shots.json"]


def in_blender(shot: dict[str, Any]) -> tuple[str, list[object]]:
    Path("shot.json").write_text(json.dumps(shot))
    return "Blender", ["xvfb-run", "-a", "blender", "-b", "--python-exit-code", 1, "-P",
                       HERE / "read_blender.py", "--", shot["file"], shot["time"], "blender.npz",
                       "shot.json"]


def check_game(source: str) -> None:
    """In the first clip from the front, and in the last from behind. The air is still."""
    options = f"{STAGE} --set wind.strength=0 --set sway.amplitude=0"
    clips = json.loads(run(PROGRAM, "info", source, "--json"))["clips"] or ["none"]
    for clip, time, direction in ((0, 0.25, [0.75, 0.2, 0.63]),
                                  (len(clips) - 1, 0.5, [-0.6, 0.25, -0.76])):
        # The clip sets the model's size on stage, and the time its keyed settings.
        playing = f"--set model.clip={clip}" if clips != ["none"] else ""
        game = f"{options} {playing} --time {time} --set export.what=game"
        validate(export(source, "game.glb", game))
        shot = framed(source, f"{options} {playing}", time, direction)
        shot |= {"file": "game.glb", "clip": clip, "name": clips[clip]}
        compare(f"{Path(source).name} at {time} s of clip {clip}", in_three(shot), in_blender(shot))
    print(f"ok  {source}: {Path('game.glb').stat().st_size / 1e6:.1f} MB")


def check_vat() -> None:
    for scene, more in ("flag", "--set object.pole.model.visible=false"), ("tree", ""):
        options = f"{STAGE} --set grass.count=0 {more}"
        export(scene, f"{scene}.glb", f"{options} --set export.what=vat")
        vat = json.loads(Path(f"{scene}.json").read_text())
        # The second half of a loop is as on stage.
        shot = framed(scene, options, vat["frames"] * 3 // 4 / vat["fps"], [0.3, 0.1, 0.95])
        compare(f"vertex animation of {scene}", in_three(shot | {"file": f"{scene}.json"}))
