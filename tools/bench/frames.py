"""The groups that time frames with `pelage bench`."""

import os
from functools import partial
from pathlib import Path

from bench import models
from bench.runner import ROOT, Runner, sets

COUNTS = (100_000, 1_000_000, 4_000_000, 16_000_000)
RIBBON_COUNTS = COUNTS[:2]  # more would take minutes
SINTEL = "Sintel: 11,400 strands of 16 points, 1.2 mm wide"


def count_case(count: int, way: str) -> str:
    return f"{count:,}, {way}"


def counts(run: Runner) -> None:
    for count in COUNTS:
        coat = "furball" + sets(f"fur.count={count}")
        run.bench(count_case(count, "LOD off"), coat + sets("fur.lod=false"))
        run.bench(count_case(count, "LOD on"), coat)
        if count in RIBBON_COUNTS:
            run.bench(count_case(count, "ribbons"),
                      coat + sets("fur.lod=false", "render.strands=ribbons"))


def scenes(run: Runner) -> None:
    # The first start fills the driver's shader cache.
    run.case("cache", lambda: {"seconds": run.seconds("render colossus -o cache.png")})
    for scene in ("colossus", "meadow"):
        run.bench(scene, scene)


def cameras(run: Runner) -> None:
    for name, position, target in (("far", "0,0,40", "0,0,0"), ("close", "0,0,1.6", "0,0,0"),
                                   ("inside the coat", "0,0,1.04", "0.3,0,0.7"),
                                   ("grazing", "-0.8,0,1.12", "0.5,0,1")):
        run.bench(name, "furball" + sets(f"camera.position={position}", f"camera.target={target}"))


def coats(run: Runner) -> None:
    run.bench("3 times as long", "furball" + sets("fur.length=0.24"))
    run.bench("4 times as wide", "furball" + sets("fur.width=0.0028"))
    run.bench("curly", "furball" + sets("fur.curl=0.14", "fur.curl_turns=3"))
    run.bench("clumped", "furball" + sets("fur.clump=0.9", "fur.tuft=0.4"))
    for name, size in (("720p", "1280x720"), ("1440p", "2560x1440"), ("4K", "3840x2160")):
        run.bench(name, f"furball --size {size}")


def hair(run: Runner) -> None:
    """Sintel is someone else's model, so those cases need PELAGE_TEST_MODELS."""
    for count in (100_000, 1_000_000):
        run.bench(f"`furball`, {count:,} strands of 16 points",
                  "furball" + sets(f"fur.count={count}", "fur.points=16", "fur.length=0.6"))
    folder = Path(os.environ.get("PELAGE_TEST_MODELS", "")).absolute() / "grooms/sintel"
    if not folder.is_dir():
        return
    for name in ("sintel.obj", "sintel_hair_16points.tfx"):
        run.generated(name, partial(Path.symlink_to, target=folder / name))
    view = "sintel.obj" + sets(
        "fur.groom=sintel_hair_16points.tfx", "fur.width=0.0012", "fur.tip=1", "fur.lod=false",
        "model.size=0.43", "model.centre=false", "camera.position=0.25,1.6,0.6",
        "camera.target=0,1.52,0", "camera.fov=30")
    run.bench(SINTEL, view)
    run.bench("the same, turning in a 15 m/s wind",
              view + sets("model.spin=180", "wind.strength=15"))
    run.bench("Sintel with 9 children a curve, 0.2 mm wide",
              view + sets("fur.children=9", "fur.width=0.0002"))


def bodies(run: Runner) -> None:
    for triangles, joints in ((500, 8), (200_000, 8), (2_000_000, 8), (200_000, 1000)):
        model = run.torus(triangles, joints)
        run.bench(f"{triangles:,} triangles, {joints:,} joints", model + sets("fur.count=1000000"))
    crowd = run.generated("crowd.toml", partial(models.write_crowd, side=3 if run.tiny else 10))
    run.bench("100 objects", crowd + sets("fur.count=10000"))


def replays(run: Runner) -> None:
    for replay in sorted((ROOT / "tools/replays").glob("*.replay")):
        run.bench(replay.stem, f"furball --replay tools/replays/{replay.name}")


def software(run: Runner) -> None:
    coat = "furball --size 1280x720" + sets("fur.count=100000")
    for path in ("auto", "compute", "ribbons"):
        run.bench(path, coat + sets(f"render.strands={path}"))
    for quality in ("medium", "low"):
        (run.folder / f"{quality}.replay").write_text(f"0 quality {quality}\n")
        for scene in ("furball", "colossus"):
            run.bench(f"{scene}, {quality} quality",
                      f"{scene} --size 1280x720 --replay {quality}.replay")
