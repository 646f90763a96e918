"""Renders the pictures of the README and docs/gallery.md."""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pictures import long_hair, sheets

MODEL = "MODEL"  # stands for --model
WRITTEN = ("sintel.toml", "horse.toml")  # by pictures.long_hair
CAT = "animals/cat.glb"  # of --models
FPS = 25
DRAFT_SIDE = 3
DRAFT = "record.samples=1 grass.count=60000"
DRAFT_GIANT = "object.giant.fur.count=80000 object.giant.fur.width=0.025"


@dataclass(frozen=True)
class Shot:
    scene: str
    settings: str = ""
    time: float = 0
    caption: str = ""
    options: str = ""


@dataclass(frozen=True)
class Picture:
    shots: list[Shot]
    size: sheets.Size = (1600, 900)  # of each shot
    columns: int = 1
    seconds: float = 0  # of a moving picture, which has one shot


def camera(position: str, target: str, fov: float) -> str:
    return f"camera.position={position} camera.target={target} camera.fov={fov}"


def giant(settings: str, time: float) -> Picture:
    return Picture([Shot("colossus", f"fur.lod=false {settings}", time)])


def preset(name: str, settings: str = "") -> Shot:
    """On a ball as large as a head, for presets are sized for an animal 2 m long."""
    return Shot("furball", f"fur.preset={name} fur.comb=0,-1,-0.3 "
                f"model.scale=0.26,0.26,0.26 model.spin=0 model.bob=0 {settings} "
                "fur.lod=false wind.strength=1 sky.backdrop=studio sun.intensity=5 "
                + camera("0,0.15,1.5", "0,-0.04,0", 33), caption=name)


def dyed(root: str, tip: str) -> str:
    return f"fur.colouring=gradient fur.root_colour={root} fur.tip_colour={tip}"


def view(name: str, caption: str, settings: str = "") -> Shot:
    return Shot(MODEL, f"view.fur={name} {ANIMAL} {settings}", caption=caption)


def strip(scene: str, times: list[float], size: sheets.Size, columns: int) -> Picture:
    return Picture([Shot(scene, time=t, caption=f"{t:.2f} s") for t in times], size, columns)


ANIMAL = camera("2.5,1,1.9", "0,0.47,0.1", 28)
STUDIO = ("ground.kind=floor sky.backdrop=studio sky.haze=0 "
          + camera("-14,7,20", "-22.9,6.6,1", 38))
PORTRAIT = camera("1.7,1.25,2.9", "0.03,0.47,0.15", 21.5)
FEW = "fur.count=1500"
HEAD = "fur.count=900 fur.length=0.16 " + camera("1.5,1,1.5", "0,0.8,0.5", 22)
PICTURES = {
    "colossus": giant("", 0),
    "wide": giant(camera("-2,2,32", "-25,6.5,-1", 34), 2.4),
    "mane": giant("sun.azimuth=104 sun.elevation=16 "
                  + camera("-19.5,10.5,15", "-22.3,8.6,2", 27), 0),
    "shake": Picture([Shot("colossus", "fur.lod=false record.shutter=0.15 model.sequence=shake "
                           + camera("-17.5,6,15", "-22.7,8.2,1.3", 32))], (880, 496), seconds=3.5),
    "compare": Picture([Shot("colossus", "fur.lod=false", options="--compare")], (880, 400),
                       seconds=3.6),
    "own": Picture([Shot(CAT, f"{PORTRAIT} fur.visible=false", caption="the model"),
                    Shot(CAT, PORTRAIT, caption="with the default coat")], (900, 640), 2),
    "cel": giant("render.look=cel", 0),
    "presets": Picture([preset("colossus", dyed("#33281f", "#b8a484") + " fur.length=0.12"),
                        *map(preset, ("fox", "bear", "sheep", "lion")),
                        preset("plush", dyed("#b0506c", "#f0a0b4")),
                        preset("wet", dyed("#1e1610", "#54402c")), preset("moss")],
                       (480, 480), 4),
    "hair": strip("sintel.toml", [0, *(0.3 + i / 15 for i in range(8)), 2.4, 2.9, 6],
                  (400, 440), 4),
    "tail": strip("horse.toml", [1.7 + i / 7.2 for i in range(6)], (540, 380), 3),
    "model": Picture([Shot(MODEL, ANIMAL)]),
    "views": Picture([
        view("vertices", "vertices: as captured", FEW),
        view("roots", "roots, with fur.scatter=vertices", "fur.scatter=vertices"),
        view("roots", "roots", "fur.count=8000"),
        view("points", "points: the four simulated", HEAD),
        view("links", "links: against the spline", HEAD),
        view("collider", "collider", FEW),
        *(Shot("colossus", f"view.fur={name} {STUDIO}", caption=name)
          for name in ("density", "length")),
        view("fur", "fur")], (600, 400), 3),
    **{scene: Picture([Shot(scene)], (1280, 720))
       for scene in ("flag", "meadow", "tufts", "water", "tree")},
}


def draw(picture: Picture, options: argparse.Namespace, scenes: Path) -> list[Image.Image]:
    """Returns its frames."""
    side = DRAFT_SIDE if options.draft else 1
    size = (picture.size[0] // side, picture.size[1] // side)
    tiles = []
    for shot in picture.shots:
        settings = ["record.samples=16", *shot.settings.split()]
        if options.draft:
            settings += DRAFT.split() + (DRAFT_GIANT.split() if shot.scene == "colossus" else [])
        scene = options.model if shot.scene == MODEL else shot.scene
        if scene == CAT:
            scene = str(options.models / CAT)
        if scene in WRITTEN:
            long_hair.write_scenes(options.models, scenes)
            scene = str(scenes / scene)
        more = shot.options.split()
        if picture.seconds:
            more += ["--fps", str(FPS), "--duration", str(picture.seconds)]
        frames = sheets.render(options.program, scene, settings, size, shot.time, more)
        if len(picture.shots) == 1:
            return frames
        tiles.append((shot.caption, frames[0]))
    return [sheets.sheet(tiles, picture.columns, 20 // side)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=sheets.PROGRAM)
    parser.add_argument("--out", type=Path, default=sheets.IMAGES, metavar="FOLDER")
    parser.add_argument("--model", metavar="FILE",
                        help="an animal for `model` and `views`, which are skipped without one")
    parser.add_argument("--models", type=Path, default=os.environ.get("PELAGE_TEST_MODELS"),
                        metavar="FOLDER", help="outside models, for `own`, `hair` and `tail`")
    parser.add_argument("--only", metavar="NAME,...", default=",".join(PICTURES),
                        help=f"of {', '.join(PICTURES)}")
    parser.add_argument("--draft", action="store_true", help="small and quick, for composing")
    options = parser.parse_args()
    names = options.only.split(",")
    if unknown := set(names) - set(PICTURES):
        parser.error(f"no picture is named {', '.join(unknown)}: use {', '.join(PICTURES)}")
    failed = []
    for name in names:
        if not options.model and any(shot.scene == MODEL for shot in PICTURES[name].shots):
            print(f"{name}: skipped, for want of --model", file=sys.stderr)
            continue
        if not options.models and PICTURES[name].shots[0].scene in (CAT, *WRITTEN):
            print(f"{name}: skipped, for want of --models", file=sys.stderr)
            continue
        try:
            with tempfile.TemporaryDirectory() as scenes:
                frames = draw(PICTURES[name], options, Path(scenes))
            if len(frames) == 1:
                sheets.save(frames[0], options.out / f"{name}.jpg")
            else:
                sheets.save_moving(frames, FPS, options.out / f"{name}.webp")
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    if failed:
        sys.exit(f"not rendered: {', '.join(failed)}")
