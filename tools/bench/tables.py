"""Turns results into the tables between the docs' markers. The targets are here."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from bench.frames import COUNTS, SINTEL, count_case
from bench.plot import plot
from bench.runner import ROOT, Figures, Group, Results

SOLVER_BYTES = 64  # read and written for a strand in a step
PEAK_BYTES_A_SECOND = {"H100 80GB HBM3": 3.35e12}  # by a part of the renderer's name
FUR_MS_TARGETS = {count_case(100_000, "LOD off"): 0.4, count_case(1_000_000, "LOD off"): 1.5,
                  count_case(16_000_000, "LOD off"): 16, count_case(16_000_000, "LOD on"): 5}
MILLION = count_case(1_000_000, "LOD off")

Row = list[str]


def case(results: Results, group: str, name: str) -> Figures:
    """What was not measured is NaN, as is whatever is worked out from it."""
    return defaultdict(lambda: math.nan, results.get(group, {}).get(name, {}))


def number(value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}".rstrip(".")


def judged(value: float, most: float | None = None, least: float | None = None) -> str:
    if math.isnan(value) or (most is None and least is None):
        return number(value)
    missed = (most is not None and value > most) or (least is not None and value < least)
    target = f"≤ {most:.3g}" if most is not None else f"≥ {least:,}"
    return f"{number(value)} (**missed**: {target})" if missed else f"{number(value)} ({target})"


def table(head: Row, rows: Iterable[Row]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def by_case(results: Results, group: str, head: Row, cells: Callable[[str, Figures], Row],
            verb: str = "bench") -> str:
    """A row a case, ending in its command. `head` has the name's column and then the cells'."""
    def row(name: str) -> Row:
        figures = case(results, group, name)
        if "error" in figures:
            return [name, "**failed**", *[""] * (len(head) - 2 + bool(verb))]
        return [name, *cells(name, figures), *([f"`{figures['arguments']}`"] if verb else [])]

    return table(head + ([f"`pelage {verb}`"] if verb else []), map(row, results[group]))


def times(figures: Figures) -> Row:
    return [number(figures["fur_ms"]), number(figures["frame_ms"])]


def counts(results: Results) -> str:
    million, most = (case(results, "counts", count_case(n, "LOD off")) for n in COUNTS[1::2])
    added = (most["gpu_bytes"] - million["gpu_bytes"]) / (most["strands"] - million["strands"])
    peak = next((rate for name, rate in PEAK_BYTES_A_SECOND.items()
                 if name in str(most["renderer"])), math.nan)

    def cells(name: str, f: Figures) -> Row:
        share = SOLVER_BYTES * f["strands"] / (f["simulate_ms"] / 1000) / peak
        return [judged(f["fur_ms"], FUR_MS_TARGETS.get(name)), number(f["frame_ms"]),
                judged(f["simulate_ms"], 0.08 if name == MILLION else None),
                number(100 * share) if name.endswith("LOD off") else "",
                number(f["gpu_bytes"] / 2 ** 20)]

    head = ["strands", "`fur_ms`", "`frame_ms`", "`simulate_ms`", "% of peak bandwidth", "GPU MiB"]
    passes = million.get("passes", {})
    return "\n\n".join([
        by_case(results, "counts", head, cells),
        f"Each added strand takes {judged(added, 96)} bytes of GPU memory.",
        "The passes at a million strands with LOD off, in ms: "
        + ", ".join(f"{name} {ms:.2f}" for name, ms in passes.items()) + "."])


def scenes(results: Results) -> str:
    def row(name: str, frame_ms: float) -> Row:
        f, giant = case(results, "scenes", name), name == "colossus"
        return [f"`{name}`", judged(f["frame_ms"], frame_ms),
                judged(f["frame_p99_ms"] / f["frame_ms"], 1.5 if giant else None),
                judged(f["startup_ms"] / 1000, 1 if giant else None),
                f"{f['strands_drawn']:,}",
                judged(f["blades_drawn"], least=None if giant else 1_000_000)]

    return table(["`pelage bench`", "`frame_ms`", "p99 ÷ mean", "start to first frame, s",
                  "strands drawn", "blades drawn"], [row("colossus", 5), row("meadow", 3)])


def against_standard(results: Results, group: str, most: float | None) -> str:
    standard = case(results, "counts", count_case(1_000_000, "LOD on"))["fur_ms"]
    return by_case(results, group, ["", "`fur_ms`", "`frame_ms`", "`fur_ms` ÷ standard"],
                   lambda _, f: [*times(f), judged(f["fur_ms"] / standard, most)])


def hair(results: Results) -> str:
    return by_case(results, "hair", ["", "`fur_ms`", "`frame_ms`", "of which the solver"],
                   lambda name, f: [judged(f["fur_ms"], 1.3 if name == SINTEL else None),
                                    number(f["frame_ms"]), number(f["passes"].get("fur solve", 0))])


def bodies(results: Results) -> str:
    return by_case(results, "bodies", ["", "`fur_ms`", "`frame_ms`", "of which collider"],
                   lambda _, f: [*times(f), number(f["passes"].get("fur collider", 0))])


def replays(results: Results) -> str:
    return by_case(results, "replays", ["", "`frame_ms`", "`frame_p99_ms`"],
                   lambda _, f: [number(f["frame_ms"]), judged(f["frame_p99_ms"], 8)])


def groom(results: Results) -> str:
    columns = results["groom"]
    rows = dict.fromkeys(key for figures in columns.values() for key, value in figures.items()
                         if type(value) is float)
    return table(["triangles", *columns],
                 ([row, *(number(f.get(row, math.nan)) for f in columns.values())] for row in rows))


def exports(results: Results) -> str:
    return by_case(results, "exports", ["", "s in all", "MB", "s to write as many bytes"],
                   lambda _, f: [number(f[key]) for key in ("seconds", "megabytes",
                                                            "write_seconds")], "export")


def recordings(results: Results) -> str:
    return by_case(results, "recordings", ["", "ms a frame", "encoding alone"],
                   lambda _, f: [number(f["frame_ms"]), number(f["encode_ms"])], "render")


def accuracy(results: Results) -> str:
    head = ["strands", "ribbons, dB", "compute's gain, LOD off", "compute's gain, LOD on"]
    return by_case(results, "accuracy", head, lambda _, f: [
        number(f["ribbons"]),
        *(judged(f[way] - f["ribbons"], least=8) for way in ("LOD off", "LOD on"))], verb="")


def flicker(results: Results) -> str:
    head = ["strands", "ribbons", "compute, LOD off", "compute, LOD on"]
    return by_case(results, "flicker", head, lambda _, f: [
        number(f["ribbons"]),
        *(judged(f[way], f["ribbons"]) for way in ("LOD off", "LOD on"))], verb="")


def software(results: Results) -> str:
    def steady_ms(f: Figures) -> float:
        # Of so few frames the 99th percentile is the slowest: the one that changes the quality.
        return float((f["frame_ms"] * f["frames"] - f["frame_p99_ms"]) / (f["frames"] - 1))

    return by_case(results, "software", ["", "ms a frame"], lambda _, f: [number(steady_ms(f))])


def headline(results: Results) -> str:
    def row(words: str, group: str, name: str, key: str) -> Row:
        return [words, f"{number(case(results, group, name)[key])} ms"]

    return table(["at 1920×1080", "time"], [
        row("1,000,000 strands, simulated, lit and self-shadowed, with no LOD",
            "counts", MILLION, "fur_ms"),
        row("the same, drawn as hardware ribbons at 4× MSAA",
            "counts", count_case(1_000_000, "ribbons"), "fur_ms"),
        row("16,000,000 strands, with LOD", "counts", count_case(16_000_000, "LOD on"), "fur_ms"),
        row("a whole frame of `colossus`", "scenes", "colossus", "frame_ms"),
        row("a whole frame of `meadow`", "scenes", "meadow", "frame_ms")])


SECTIONS: dict[str, Callable[[Results], str]] = {
    "cameras": lambda results: against_standard(results, "cameras", 3),
    "coats": lambda results: against_standard(results, "coats", None),
    **{write.__name__: write for write in (counts, scenes, hair, bodies, replays, groom, exports,
                                           recordings, accuracy, flicker, software)}}


def fill(page: str, marker: str, text: str, group: Group) -> None:
    machines = "; ".join(dict.fromkeys(figures["machine"] for figures in group.values()))
    start, end = f"<!-- bench-matrix: {marker} -->", "<!-- end -->"
    path = ROOT / page
    filled, found = re.subn(f"{start}.*?{end}",
                            lambda _: f"{start}\n{text}\n\nMeasured on {machines}.\n{end}",
                            path.read_text(encoding="utf-8"), flags=re.DOTALL)
    if found != 1:
        raise ValueError(f"{page} needs one {start}, and {end} after it")
    path.write_text(filled, encoding="utf-8")


def write_docs(results: Results) -> None:
    """A section whose group is not in the results stays as it is."""
    for name, group in results.items():
        fill("docs/performance.md", name, SECTIONS[name](results), group)
    if "counts" not in results:
        return
    series = {way: [(n, f["fur_ms"]) for n in COUNTS
                    if "fur_ms" in (f := case(results, "counts", count_case(n, way)))]
              for way in ("LOD off", "LOD on", "ribbons")}
    (ROOT / "docs/images/strand_count.svg").write_text(plot(series), encoding="utf-8")
    if "scenes" in results:
        fill("README.md", "headline", headline(results), results["counts"])
