"""Traces random cases, fits the networks to them, and writes those as shaders."""
import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from .cases import write_job
from .glsl import write_networks
from .model import CHECKED_GREY, GREYS, MISS, Blocks, Light, read_blocks

ROOT = Path(__file__).resolve().parents[2]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def trace(program: Path, jobs: list[Path], blocks: int, rays: int, paths: int) -> Blocks:
    def run(job: Path) -> Path:
        output = job.with_suffix(".bin")
        subprocess.run([program, job, output, str(blocks), str(rays), str(paths)], check=True)
        return output

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return read_blocks(list(pool.map(run, jobs)), blocks, rays, DEVICE)


def view_means(data: Blocks, of_blocks: Tensor) -> Tensor:
    """For each block, the mean of its view's."""
    sums = of_blocks.new_zeros(int(data.view.max()) + 1, of_blocks.shape[1])
    sums.index_add_(0, data.view, of_blocks)
    return (sums / torch.bincount(data.view)[:, None])[data.view]


def loss_of(light: Light, data: Blocks, chosen: Tensor) -> Tensor:
    """Squared errors, whose least is the true mean however noisy the paths are, relative to a
    brightness between the view's and their own. They are of rays, of blocks and of whole views.
    `chosen` has a row of blocks for each view."""
    batch = data.take(chosen.flatten())
    ours, truth = (rays.unflatten(0, chosen.shape) for rays in (light(batch), batch.traced))
    # A view that is all but black counts as if it had a little of its light.
    given = (batch.sun + batch.irradiances.sum(1)).view(chosen.shape)[:, :1, None, None]
    scale = truth.mean((1, 2), keepdim=True) + 0.004 * given * (torch.exp2(light.colour) + 0.04)
    ours, truth = ours / scale, truth / scale
    total = ours.new_zeros(())
    for weight, axes in ((1, ()), (2, (2,)), (4, (1, 2))):
        a, b = (x.mean(axes) if axes else x for x in (ours, truth))
        total = total + weight * ((a - b) ** 2 / (a.detach().clamp(min=0) + 0.5)).mean()
    return total


def fit(light: Light, data: Blocks, steps: int) -> None:
    views = torch.arange(len(data.view), device=DEVICE).view(int(data.view[-1]) + 1, -1)
    optimiser = torch.optim.Adam(light.parameters(), betas=(0.9, 0.99))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=steps,
                                                   pct_start=0.05, cycle_momentum=False)
    for _ in range(steps):
        optimiser.zero_grad()
        loss_of(light, data, views[torch.randint(len(views), (64,), device=DEVICE)]).backward()
        torch.nn.utils.clip_grad_norm_(light.parameters(), 1)
        optimiser.step()
        schedule.step()


def predict(light: Light, data: Blocks) -> Tensor:
    with torch.no_grad():
        return torch.cat([light(data.take(some))
                          for some in torch.arange(len(data.view), device=DEVICE).split(256)])


def compare(light: Light, data: Blocks) -> tuple[Tensor, Tensor]:
    """For each view and grey: the ratio to the traced light, and the error over its blocks."""
    covered = ((data.kind != MISS).float().mean(1) > 0.5)[:, None]
    ours, truth = predict(light, data).mean(1) * covered, data.traced.mean(1) * covered
    first = torch.searchsorted(data.view, data.view.unique())
    whole = view_means(data, truth)[first] + 1e-9
    errors = view_means(data, (ours - truth).abs())[first]
    return view_means(data, ours)[first] / whole, errors / whole


def report(light: Light, data: Blocks) -> None:
    ratios, errors = compare(light, data)
    print("grey    ratio: 5%, median, 95%   error: median, 95%")
    for grey, ratio, error in zip(GREYS, ratios.T, errors.T):
        figures = [ratio.quantile(q) for q in (0.05, 0.5, 0.95)]
        figures += [error.quantile(q) for q in (0.5, 0.95)]
        print(f"{grey:<7}", *(f"{figure:8.2f}" for figure in figures), flush=True)


def shader_mismatch(light: Light, data: Blocks) -> float:
    """How far the shaders' radiance is from this model's, as a share of it."""
    shaders = data.rows[..., 0, 0] * (data.kind != MISS)
    return float((predict(light, data)[..., CHECKED_GREY] - shaders).abs().sum() / shaders.sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/sample_light")
    parser.add_argument("--shaders", type=Path, default=ROOT / "shaders")
    parser.add_argument("--cases", type=int, default=200, help="bodies, with four coats each")
    parser.add_argument("--strands", type=int, default=200_000, help="in the fullest coat")
    parser.add_argument("--steps", type=int, default=10000)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as folder:
        held_out = max(arguments.cases // 25, 1)
        jobs = [write_job(seed, Path(folder), arguments.strands)
                for seed in range(held_out + arguments.cases)]
        light = Light().to(DEVICE)
        fit(light, trace(arguments.program, jobs[held_out:], 24, 32, 3), arguments.steps)
        write_networks(light, arguments.shaders)
        os.environ["PELAGE_SHADERS"] = str(arguments.shaders)
        unseen = trace(arguments.program, jobs[:held_out], 32, 128, 8)
    print("On cases that the fit has not seen:")
    report(light, unseen)
    mismatch = shader_mismatch(light, unseen)
    if mismatch > 0.01:
        raise SystemExit(f"The shaders differ from model.py by {mismatch:.1%}: make them agree.")
