"""The light on fibres and skin, as fur/scattering.glsl and body/skin_light.glsl have it."""
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

GREYS = (1, 0.9, 0.7, 0.45, 0.2, 0.07, 0.02, 0.004)  # as in tracer.h
CHECKED_GREY = 3  # the one whose radiance the shaders report
MISS, SKIN, FIBRE = 0, 1, 2
ROW = 19  # vectors: see fur/fit_samples.comp
FILLS = 16


class Blocks(NamedTuple):
    """Square blocks of rays. Each array has one entry a block, and the last three one a ray."""

    view: Tensor
    cones: Tensor  # of the fill lights
    irradiances: Tensor
    sun: Tensor
    kind: Tensor
    traced: Tensor  # radiance, for each of GREYS
    rows: Tensor

    def take(self, index: Tensor) -> "Blocks":
        return Blocks(*(part[index] for part in self))


def read_blocks(paths: list[Path], blocks: int, rays: int, device: str) -> Blocks:
    """From the files of sample_light, whose views have that many blocks of that many rays."""
    view = np.dtype([("cones", "f4", (FILLS, 4)), ("fills", "f4", (FILLS, 4)), ("sun", "f4", 3),
                     ("kind", "f4", (blocks, rays)), ("traced", "f4", (blocks, rays, len(GREYS))),
                     ("rows", "f4", (blocks, rays, ROW, 4))])
    views = np.concatenate([np.fromfile(path, view) for path in paths])
    shared = (np.arange(len(views)), views["cones"], views["fills"][..., 1], views["sun"][:, 1])
    parts = [np.repeat(part, blocks, 0) for part in shared]
    parts += [views[name].reshape(-1, *views[name].shape[2:]) for name in Blocks._fields[4:]]
    return Blocks(*(torch.from_numpy(part.copy()).to(device).nan_to_num(0, 0, 0) for part in parts))


def network(*sizes: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in zip(sizes, sizes[1:]):
        layers += [nn.Linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*layers[:-1])


def tinted(weight: Tensor, walk: Tensor, direct: Tensor, colour: Tensor) -> Tensor:
    return torch.exp2(weight.clamp(max=4) + colour * (walk.abs() - 0.125 * direct.abs() * colour))


def saturate(x: Tensor) -> Tensor:
    """With a slight slope past its ends, for the gradient alone."""
    return x.clamp(0, 1) + 0.05 * (x - x.detach())


class Light(nn.Module):
    colour: Tensor  # the log2 of each of GREYS

    def __init__(self, key: tuple[int, ...] = (24, 16), fill: tuple[int, ...] = (16,),
                 skin: tuple[int, ...] = (8,)) -> None:
        super().__init__()
        self.key = network(24, *key, 24)
        self.fill = network(24, *fill, 32)
        self.skin = network(8, *skin, 12)
        self.register_buffer("colour", torch.log2(torch.tensor(GREYS)))
        # A plausible start, so that no term begins switched off.
        starts = {
            self.key: [0, 0.5, 0, 0, -5, 0.1, 0.5, 0.5, -5, 0.4, 0.3, 0.5, -6, 0.8, 0.3, 0,
                       0, 0, 0, 0, 0, 0, 0, 0],
            self.fill: [0.3, 0.1, 0.1, 0.5, 0.5, 0.1, 0.1, 0.5, 0, 0, 0.3, 0.5, -7, 0.2, 1, -7,
                        -4, 0.1, 0.5, 0.5, -4, 0.5, 0.3, 0.5, -4, 1, 0.3, 0, 1, 1, 1, 0],
            self.skin: [-2, 0.2, 0.3, 0, 0, 0.1, 0.3, 0, -1, 0.7, 0.3, 0]}
        with torch.no_grad():
            for net, start in starts.items():
                net[-1].weight *= 0.2
                net[-1].bias.copy_(torch.tensor(start))

    def from_key(self, rows: Tensor, colour: Tensor) -> Tensor:
        y = self.key(rows[..., 1:7, :].flatten(-2)).split(1, -1)
        absorption, depth = rows[..., 0, 1:2], rows[..., 0, 3:4]
        sun, coarse, softness = rows[..., 18, 0:1], rows[..., 6, 0:1], rows[..., 6, 2:3]
        along = [slope * rows[..., 18, 1:2] for slope in y[16:20]]
        octaves = torch.log2(1 + depth.abs())
        direct = torch.lerp(sun * torch.exp(-(1 + y[0]).abs() * depth.abs()),
                            coarse * rows[..., 14, 3:4] ** 2, saturate(softness * y[1].abs()))
        slant = torch.rsqrt(1 - (rows[..., 17, 3:4] / 1.55) ** 2)
        passed = torch.exp2(-absorption * (1 + y[15]).abs() * slant * colour * colour)
        r, tt, trt, rest = rows[..., 13, :].split(1, -1)
        first = r * torch.exp2(y[3].clamp(max=1)) + passed * (tt + passed * (trt + passed * rest))
        forward = tinted(y[4] + along[1] - y[7].abs() * depth, y[5],
                         y[6] * (1 + 0.5 * depth), colour)
        diffuse = tinted(y[8] + along[2] - y[11] * octaves, y[9] * (1 + 0.3 * octaves),
                         y[10], colour)
        soft = tinted(y[12] + along[3] + y[20] * (1 - sun) + y[22] * octaves,
                      y[13] + y[21] * (1 - sun), y[14], colour)
        gain = torch.exp2((y[2] + along[0] + y[23] * octaves).clamp(max=2))
        return direct * gain * first + sun * (forward + diffuse) + coarse * soft

    def from_fills(self, batch: Blocks, colour: Tensor) -> Tensor:
        rows = batch.rows
        y = self.fill(torch.cat([rows[..., 1:5, :], rows[..., 7:9, :]], -2).flatten(-2))
        # Each light's cosine with the normal, the way out of the clump, the eye and the tangent.
        cosines = torch.einsum("brad,bld->bral", rows[..., 14:18, :3], batch.cones[..., :3])
        planes = (y[..., :8].unflatten(-1, (2, 4)).unsqueeze(-1) * torch.cat(
            [cosines[..., :3, :], torch.ones_like(cosines[..., :1, :])], -2).unsqueeze(-3)).sum(-2)
        sin_eye, variance = rows[..., 2, 0:1], rows[..., 0, 2:3]
        level = 1 - sin_eye * sin_eye
        size = 0.5 - 0.5 * batch.cones[:, None, :, 3]

        def lobe(widening: Tensor, tilt: float) -> Tensor:
            spread = variance * (level + variance) * torch.exp2(widening.clamp(-4, 6))
            per_width = torch.rsqrt((spread + size).clamp(min=1e-8))
            off = (cosines[..., 3, :] + sin_eye + tilt * level) * per_width
            return per_width / (1 + 0.25 * off * off) ** 2

        seen = rows[..., 9:13, :].flatten(-2)
        arriving = batch.irradiances[:, None] * seen
        sharp = saturate(planes[..., 0, :]) * (1 + saturate(y[..., 23:24]) * (seen * seen - 1))
        behind = saturate(y[..., 11:12] - y[..., 10:11] * cosines[..., 2, :]) ** 2
        forward = (1 + saturate(y[..., 19:20]) * (sharp - 1)) * behind * lobe(y[..., 9:10], 0)
        shapes = (sharp * lobe(y[..., 8:9], 0.07), forward, planes[..., 1, :].relu())
        sources = [(arriving * shape).sum(-1, keepdim=True) for shape in shapes]
        sources.append(rows[..., 15, 3:4])
        along = rows[..., 18, 1:2]
        gains = torch.exp2((y[..., 28:] * along).clamp(max=3)).split(1, -1)
        colour = colour * (1 - y[..., 27:28] * along).abs()
        radiance = gains[0] * sources[0] * torch.exp2(y[..., 15:16].clamp(max=0))
        for i, source in enumerate(sources):
            weight, walk, direct = y[..., 12 + 4 * i:15 + 4 * i].split(1, -1)
            radiance = radiance + gains[i] * source * tinted(weight, walk, direct, colour)
        return radiance

    def on_skin(self, rows: Tensor, sun: Tensor, colour: Tensor) -> Tensor:
        y = self.skin(rows[..., 1:3, :].flatten(-2)).split(1, -1)
        direct, fills, glow, share = rows[..., 3, :].split(1, -1)
        albedo, sun = torch.exp2(colour), sun / math.pi
        hidden = rows[..., 2, 3:4].clamp(0, 1)
        bald = sun * direct + fills + albedo * glow / (1 - 0.9 * hidden * albedo)
        key, sky, bounce = (tinted(y[i], y[i + 1], y[i + 2], colour) for i in (0, 4, 8))
        furred = (sun * (direct * torch.exp2(y[3].clamp(max=2)) + rows[..., 2, 1:2] * key)
                  + fills * sky + glow * bounce)
        return albedo * torch.lerp(bald, furred, share)

    def forward(self, batch: Blocks) -> Tensor:
        """Each ray's radiance, for each of GREYS."""
        colour = self.colour
        sun, kind = batch.sun[:, None, None], batch.kind.unsqueeze(-1)
        fibre = sun * self.from_key(batch.rows, colour) + self.from_fills(batch, colour)
        return (kind == FIBRE) * fibre + (kind == SKIN) * self.on_skin(batch.rows, sun, colour)
