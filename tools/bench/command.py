"""Measures Pelage's speed and accuracy, or writes measurements into the docs."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import accuracy, files, frames, scenes
from bench.runner import ROOT, Results, Runner
from bench.tables import write_docs

GROUPS = {group.__name__: group for group in (
    scenes.scenes, frames.counts, frames.variations, frames.hair, frames.replays, files.groom,
    files.exports, files.recordings, accuracy.accuracy, frames.software)}


def measure(program: Path, out: Path, groups: list[str], tiny: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run = Runner(program.absolute(), Path(folder), out, tiny)
        for run.group in groups:
            GROUPS[run.group](run)
    if run.failures:
        sys.exit(f"{run.failures} of the cases failed: see \"error\" in {out}")


def merged(paths: list[Path]) -> Results:
    results: Results = {}
    for path in paths:
        for name, group in json.loads(path.read_text()).items():
            results.setdefault(name, {}).update(group)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--out", type=Path, metavar="FILE",
                      help="measure, adding each case to this JSON file as it ends")
    mode.add_argument("--write", type=Path, nargs="+", metavar="FILE",
                      help="write these results into the docs; a later file's case wins")
    parser.add_argument("--program", type=Path, default=ROOT / "build/pelage",
                        help="by default build/pelage; the groom group runs groom_bench beside it")
    parser.add_argument("--only", metavar="GROUP,...", default=",".join(list(GROUPS)[:-1]),
                        help=f"of {', '.join(GROUPS)}; by default all but the last")
    parser.add_argument("--tiny", action="store_true", help="shrink every case, to try the tool")
    options = parser.parse_args()
    groups = options.only.split(",")
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"no group is named {', '.join(unknown)}: use {', '.join(GROUPS)}")
    try:
        if options.write:
            write_docs(merged(options.write))
        else:
            measure(options.program, options.out, groups, options.tiny)
    except subprocess.CalledProcessError as error:
        sys.exit(error.stderr or str(error))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
