"""The surface point behind each texel, so that textures are painted as functions of space."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from fields import Array, dot, norm, unit, vec
from meshing import Mesh

_OVERHANG = 1.5  # texels painted beyond an island's edge, so that slopes there are right


class Texels:
    """Covered texels as flat arrays. Row 0 of an image is its top, where V is 1."""

    def __init__(self, mesh: Mesh, uvs: Array, normals: Array, size: int) -> None:
        pixels = (uvs * (1, -1) + (0, 1)) * size - 0.5
        canvas = Image.new("I", (size, size), -1)
        pen = ImageDraw.Draw(canvas)
        for index, corners in enumerate(pixels.round().reshape(-1, 6).tolist()):
            pen.polygon(corners, fill=index)
        owners = np.array(canvas)
        gap, nearest = ndimage.distance_transform_edt(owners < 0, return_indices=True)
        self._covered = gap <= _OVERHANG
        self.triangle = owners[tuple(nearest)][self._covered]
        _, padding = ndimage.distance_transform_edt(~self._covered, return_indices=True)
        self._source = (np.cumsum(self._covered).reshape(size, size) - 1)[tuple(padding)]

        edges_from_pixels = vec(np.linalg.pinv(pixels[:, 1:] - pixels[:, :1], 0.01))
        offset = vec(np.argwhere(self._covered)[:, ::-1] - pixels[self.triangle, 0])
        along = np.einsum("ni,nij->nj", offset, edges_from_pixels[self.triangle])
        weights = np.clip(np.column_stack([1 - along.sum(axis=1), along]), 0, 1)
        weights /= weights.sum(axis=1, keepdims=True)
        corners = mesh.corners
        steps = (edges_from_pixels @ (corners[:, 1:] - corners[:, :1]))[self.triangle]
        self.right, self.up = steps[:, 0], -steps[:, 1]  # metres a texel
        self.position = corners[self.triangle, 0] + np.einsum("ni,nij->nj", offset, steps)
        self.normal = unit(np.einsum("ni,nij->nj", weights, normals[self.triangle]))

    def slopes(self, height: Array) -> Array:
        """The rise of `height` per metre toward the image's right and top."""
        down, right = (change[self._covered] for change in np.gradient(height[self._source]))
        metres = np.column_stack([norm(self.right), norm(self.up)])
        return np.column_stack([right, -down]) / np.maximum(metres, 1e-3)

    def tangent_space(self, direction: Array) -> Array:
        tangent = unit(self.right - self.normal * dot(self.right, self.normal)[:, None])
        axes = tangent, np.cross(self.normal, tangent), self.normal
        return np.column_stack([dot(direction, axis) for axis in axes])

    def save(self, path: Path, values: Array, shrink: int = 1) -> Path:
        """Writes values in 0..1, with the gaps between islands filled from the nearest one."""
        levels = (np.clip(values, 0, 1) * 255).round().astype(np.uint8)
        image = Image.fromarray(levels[self._source]).reduce(shrink)
        image.save(path, quality=78, optimize=True)
        return path


def srgb(linear: Array) -> Array:
    curve = 1.055 * np.maximum(linear, 1e-6) ** (1 / 2.4) - 0.055
    return np.where(linear < 0.0031308, 12.92 * linear, curve)
