"""The group of whole scenes: their frames, and what LOD does to their pictures."""

import json
import os
from functools import partial

import numpy as np

from bench import models
from bench.runner import ROOT, Figures, Runner, sets

ANIMALS = {"cat": "cat.glb", "horse": "horse.glb", "bear": "bear.glb", "goat": "goat/scene.gltf"}
CAT, HERD = "cat", "100 goats, a million strands each"
MARKED = ("fur.colouring=gradient", "fur.root_colour=#ff00ff", "fur.tip_colour=#ff00ff",
          "fur.shading=plain", "fur.shadow=false")
WHOLE = ("fur.lod=false", "record.samples=64")


def decibels(run: Runner, scene: str) -> float:
    """Against every strand, supersampled, over the pixels that a magenta coat tints."""
    def on_all_layers(settings: tuple[str, ...]) -> str:
        mane = [f"layer.mane.{s}" for s in settings if s.startswith("fur.") and "colossus" in scene]
        return sets(*settings, *mane)

    shown, whole, marked = (run.picture(f"{scene} --time 1{on_all_layers(settings)}")
                            for settings in ((), WHOLE, MARKED))
    fur = np.minimum(marked[..., 0], marked[..., 2]) - marked[..., 1] > 12
    return float(10 * np.log10(255 ** 2 / np.mean((shown - whole)[fur] ** 2)))


def measure(run: Runner, scene: str, environment: dict[str, str]) -> Figures:
    furred = scene != "meadow" and not environment
    # The pictures come first, and fill the driver's shader cache.
    quality = {"decibels": decibels(run, scene)} if furred else {}
    options = {"env": os.environ | environment}
    if not furred:
        run.pelage(f"render {scene} -o cache.png", **options)
    return {"arguments": scene, **quality,
            **json.loads(run.pelage(f"bench {scene} --json", **options))}


def scenes(run: Runner) -> None:
    def case(name: str, scene: str, **environment: str) -> None:
        run.case(name, partial(measure, run, scene, environment))

    if run.borrow("animals"):
        for name, file in ANIMALS.items():
            case(name, file)
        case("cat, with `PELAGE_CORE_GL`", ANIMALS[CAT], PELAGE_CORE_GL="1")
        case("cat, in wool", ANIMALS[CAT] + sets("fur.preset=sheep"))
        look = (ROOT / "assets/first_look.toml").read_text()
        case(HERD, run.generated("herd.toml", partial(
            models.write_herd, look=look, model=ANIMALS["goat"], side=2 if run.tiny else 10)))
    case("`colossus`", "colossus")
    case("`colossus` at 4K", "colossus --size 3840x2160")
    case("`meadow`", "meadow")
    case("`furball`", "furball")
    case("`furball`, 16,000,000 strands", "furball" + sets("fur.count=16000000"))
