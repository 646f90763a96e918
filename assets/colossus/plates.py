"""Bevelled slabs bent over a curved surface, with a raised rim and an engraved panel."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engraving import Drawing, groove
from fields import Array, chamfer, norm, ramp

Chart = Callable[[Array], tuple[Array, Array, Array]]  # a point's u, v and height, in metres


def dome(radius: float) -> Chart:
    """A sphere about the origin, with u = v = 0 on +Z."""

    def chart(p: Array) -> tuple[Array, Array, Array]:
        off_axis = np.hypot(p[:, 0], p[:, 1]) + 1e-6
        stretch = radius * np.arctan2(off_axis, p[:, 2]) / off_axis
        return p[:, 0] * stretch, p[:, 1] * stretch, norm(p) - radius

    return chart


def sleeve(radius: float, flare: float = 0, sides: int = 10) -> Chart:
    """A faceted cone about Y, with an edge on +Z; `flare` is radius gained per metre of Y."""

    def chart(p: Array) -> tuple[Array, Array, Array]:
        angle, facet = np.arctan2(p[:, 0], p[:, 2]), 2 * np.pi / sides
        across = np.hypot(p[:, 0], p[:, 2]) * np.cos(angle % facet - facet / 2)
        return angle * radius, p[:, 1], across - radius - flare * p[:, 1]

    return chart


@dataclass(frozen=True)
class Plate:
    chart: Chart
    outline: Drawing
    ornament: Drawing
    thickness: float = 0.3
    root: float = 0.35  # how far it reaches into the hide
    rim: float = 0.2
    keel: float = 0  # thickness lost per metre from the centre line
    tilt: float = 0  # thickness gained per metre of v

    def _distances(self, p: Array) -> tuple[Array, Array, Array, Array]:
        u, v, height = self.chart(p)
        top = height - self.thickness + self.keel * np.abs(u) - self.tilt * v
        return u, v, top, -height - self.root

    def shape(self, p: Array) -> Array:
        u, v, top, bottom = self._distances(p)
        edge = self.outline(u, v)
        panel = 0.07 * ramp(-self.rim, -self.rim - 0.05, edge)
        return np.maximum(chamfer(edge, top + panel, 0.06), bottom)

    def carving(self, p: Array) -> Array:
        u, v, top, _ = self._distances(p)
        edge = self.outline(u, v)
        ornament = groove(self.ornament(u, v)) * ramp(-self.rim - 0.03, -self.rim - 0.08, edge)
        side_line = groove(np.abs(top + 0.17) - 0.018, 0.02) * ramp(-0.06, -0.03, edge)
        return ornament * (top > -0.16) + side_line
