"""Writes the fitted networks as shader code."""
from pathlib import Path

from torch import Tensor, nn

from .model import Light

HEADING = """// Written by tools/fit-light. Each layer is a matrix and a bias, in blocks of four.
#include "render/network.glsl"
"""


def numbers(values: Tensor) -> str:
    return ", ".join(f"{value:.4g}" for value in values.flatten().tolist())


def function(name: str, network: nn.Sequential) -> str:
    layers = [layer for layer in network if isinstance(layer, nn.Linear)]
    # The last eight inputs are the network's own. Those before them describe the coat.
    sources = [f"ofCoat[{i}]" for i in range(layers[0].in_features // 4 - 2)] + ["own[0]", "own[1]"]
    inputs = "mat4 ofCoat, mat2x4 own" if len(sources) > 2 else "mat2x4 own"
    lines = [HEADING, f"void {name}({inputs}, out vec4 y[{layers[-1].out_features // 4}]) {{"]
    for depth, layer in enumerate(layers):
        target = "y" if layer is layers[-1] else f"h{depth}"
        if target != "y":
            lines.append(f"  vec4 {target}[{layer.out_features // 4}];")
        for i, (rows, bias) in enumerate(zip(layer.weight.split(4), layer.bias.split(4))):
            total = f"vec4({numbers(bias)})"
            for j, block in enumerate(rows.split(4, 1)):
                lines.append(f"  {target}[{i}] = weighed({total}, {sources[j]},")
                lines.append(f"      mat4({numbers(block.T)}));")
                total = f"{target}[{i}]"
            if target != "y":
                lines.append(f"  {target}[{i}] = max({target}[{i}], 0.0);")
        sources = [f"{target}[{i}]" for i in range(layer.out_features // 4)]
    return "\n".join(lines) + "\n}\n"


def write_networks(light: Light, shaders: Path) -> None:
    for folder, name in (("fur", "key"), ("fur", "fill"), ("body", "skin")):
        path = shaders / folder / f"{name}_network.glsl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(function(f"{name}Network", getattr(light, name)))
