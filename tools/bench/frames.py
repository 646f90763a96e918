"""The groups that time frames with `pelage bench`."""

from bench.runner import ROOT, Runner, sets

COUNTS = (100_000, 1_000_000, 4_000_000, 16_000_000)
RIBBON_COUNTS = COUNTS[:2]  # more would take minutes


def count_case(count: int, way: str) -> str:
    return f"{count:,}, {way}"


def counts(run: Runner) -> None:
    for count in COUNTS:
        coat = "furball" + sets(f"fur.count={count}")
        run.bench(count_case(count, "LOD off"), coat + sets("fur.lod=false"))
        if count in RIBBON_COUNTS:
            run.bench(count_case(count, "ribbons"),
                      coat + sets("fur.lod=false", "render.strands=ribbons"))


def variations(run: Runner) -> None:
    for name, position, target in (("from 40 m", "0,0,40", "0,0,0"), ("close", "0,0,1.6", "0,0,0"),
                                   ("inside the coat", "0,0,1.04", "0.3,0,0.7")):
        run.bench(name, "furball" + sets(f"camera.position={position}", f"camera.target={target}"))
    run.bench("3 times as long", "furball" + sets("fur.length=0.24"))
    run.bench("4 times as wide", "furball" + sets("fur.width=0.0028"))
    run.bench("curly", "furball" + sets("fur.curl=0.14", "fur.curl_turns=3"))
    run.bench("4K", "furball --size 3840x2160")
    for triangles in (200_000, 2_000_000):
        run.bench(f"a skinned torus of {triangles:,} triangles", run.torus(triangles))


def hair(run: Runner) -> None:
    run.bench("`furball`, 100,000 strands of 16 points",
              "furball" + sets("fur.count=100000", "fur.points=16", "fur.length=0.6"))
    if not run.borrow("grooms/sintel"):
        return
    view = "sintel.obj" + sets(
        "fur.groom=sintel_hair_16points.tfx", "fur.width=0.0012", "fur.tip=1", "fur.lod=false",
        "model.size=0.43", "model.centre=false", "camera.position=0.25,1.6,0.6",
        "camera.target=0,1.52,0", "camera.fov=30")
    run.bench("Sintel: 11,400 strands of 16 points, 1.2 mm wide", view)
    run.bench("the same, turning in a 15 m/s wind",
              view + sets("model.spin=180", "wind.strength=15"))


def replays(run: Runner) -> None:
    for replay in sorted((ROOT / "tools/replays").glob("*.replay")):
        run.bench(replay.stem, f"furball --replay tools/replays/{replay.name}")


def software(run: Runner) -> None:
    (run.folder / "low.replay").write_text("0 quality low\n")
    for scene in ("furball", "colossus"):
        arguments = f"{scene} --size 1280x720 --replay low.replay"
        run.pelage(f"bench {arguments}")  # fills the driver's shader cache
        run.bench(f"`{scene}`", arguments)
