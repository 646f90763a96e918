"""Turns results into the tables between the docs' markers."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from bench.accuracy import WAYS
from bench.frames import COUNTS, count_case
from bench.plot import plot
from bench.runner import ROOT, Figures, Results
from bench.scenes import CAT, HERD

Row = list[str]


def case(results: Results, group: str, name: str) -> Figures:
    """What was not measured is NaN, as is whatever is worked out from it."""
    return defaultdict(lambda: math.nan, results.get(group, {}).get(name, {}))


def number(value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}".rstrip(".")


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
    return [number(figures["frame_ms"]), number(figures["fur_ms"])]


def detail(figures: Figures) -> Row:
    return [f"{figures['strands_drawn']:,}", number(figures["decibels"])]


def scenes(results: Results) -> str:
    head = ["", "`frame_ms`", "`fur_ms`", "`simulate_ms`", "strands drawn", "dB", "GPU MiB",
            "start, s"]
    passes = case(results, "scenes", CAT).get("passes", {})
    return by_case(results, "scenes", head, lambda _, f: [
        *times(f), number(f["simulate_ms"]), *detail(f), number(f["gpu_bytes"] / 2 ** 20),
        number(f["startup_ms"] / 1000)], verb="") + "\n\nThe cat's passes, in ms: " + ", ".join(
            f"{name} {ms:.2f}" for name, ms in passes.items() if ms >= 0.005) + "."


def counts(results: Results) -> str:
    head = ["strands", "`frame_ms`", "`fur_ms`", "`simulate_ms`", "GPU MiB"]
    return by_case(results, "counts", head, lambda _, f: [
        *times(f), number(f["simulate_ms"]), number(f["gpu_bytes"] / 2 ** 20)], verb="")


def variations(results: Results) -> str:
    return by_case(results, "variations", ["", "`frame_ms`", "`fur_ms`"], lambda _, f: times(f))


def hair(results: Results) -> str:
    return by_case(results, "hair", ["", "`frame_ms`", "`fur_ms`", "`simulate_ms`"],
                   lambda _, f: [*times(f), number(f["simulate_ms"])])


def replays(results: Results) -> str:
    return by_case(results, "replays", ["", "`frame_ms`", "`frame_p99_ms`"],
                   lambda _, f: [number(f["frame_ms"]), number(f["frame_p99_ms"])])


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
    return by_case(results, "recordings", ["", "ms a frame"],
                   lambda _, f: [number(f["frame_ms"])], "render")


def accuracy(results: Results) -> str:
    keys = [f"{way}, {measure}" for measure in ("dB", "flicker") for way in WAYS]
    return by_case(results, "accuracy", ["strands", *keys],
                   lambda _, f: [number(f[key]) for key in keys], verb="")


def software(results: Results) -> str:
    def steady_ms(f: Figures) -> float:
        # Of so few frames the 99th percentile is the slowest: the one that changes the quality.
        return float((f["frame_ms"] * f["frames"] - f["frame_p99_ms"]) / (f["frames"] - 1))

    return by_case(results, "software", ["", "ms a frame"], lambda _, f: [number(steady_ms(f))])


def headline(results: Results) -> str:
    rows = {"a cat with a million strands": CAT, HERD: HERD, "`colossus`": "`colossus`",
            "a ball with 16,000,000 strands": "`furball`, 16,000,000 strands"}
    return table(["at 1920×1080", "whole frame, ms", "of which fur", "strands drawn", "dB"],
                 ([words, *times(f := case(results, "scenes", name)), *detail(f)]
                  for words, name in rows.items()))


SECTIONS: dict[str, Callable[[Results], str]] = {
    write.__name__: write for write in (scenes, counts, variations, hair, replays, groom, exports,
                                        recordings, accuracy, software)}


def fill(page: str, marker: str, text: str) -> None:
    start, end = f"<!-- bench-matrix: {marker} -->", "<!-- end -->"
    path = ROOT / page
    filled, found = re.subn(f"{start}.*?{end}", lambda _: f"{start}\n{text}\n{end}",
                            path.read_text(encoding="utf-8"), flags=re.DOTALL)
    if found != 1:
        raise ValueError(f"{page} needs one {start}, and {end} after it")
    path.write_text(filled, encoding="utf-8")


def machines(results: Results, groups: Iterable[str]) -> str:
    names = (figures["machine"] for group in groups for figures in results[group].values())
    return f"Measured on {'; '.join(dict.fromkeys(names))}."


def write_docs(results: Results) -> None:
    """A section whose group is not in the results stays as it is."""
    page = "docs/performance.md"
    for name in results:
        own = f"\n\n{machines(results, [name])}" if name == "software" else ""
        fill(page, name, SECTIONS[name](results) + own)
    if "scenes" in results:
        fill(page, "machine", machines(results, (name for name in results if name != "software")))
        fill("README.md", "headline", f"{headline(results)}\n\n{machines(results, ['scenes'])}")
    if "counts" in results:
        series = {way: [(n, f["fur_ms"]) for n in COUNTS
                        if "fur_ms" in (f := case(results, "counts", count_case(n, way)))]
                  for way in ("LOD off", "ribbons")}
        (ROOT / "docs/images/strand_count.svg").write_text(plot(series), encoding="utf-8")
