"""From a distance field to a light, unwrapped triangle mesh, by way of Blender's tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from scipy import ndimage
from skimage.measure import marching_cubes

from fields import Array, Field, unit, vec


@dataclass(frozen=True)
class Mesh:
    points: Array
    triangles: Array

    @property
    def corners(self) -> Array:
        return self.points[self.triangles]


@dataclass(frozen=True)
class Volume:
    """A field sampled on a grid."""

    low: Array
    voxel: float
    values: Array

    def __call__(self, p: Array) -> Array:
        at = ((p - self.low) / self.voxel).T
        return ndimage.map_coordinates(self.values, at, order=1, mode="nearest")

    def positions(self, where: Array) -> Array:
        return vec(np.argwhere(where)) * self.voxel + self.low

    def normals(self, p: Array) -> Array:
        steps = np.eye(3) * self.voxel * 0.5
        return unit(np.column_stack([self(p + step) - self(p - step) for step in steps]))


def sample_box(field: Field, low: Array, high: Array, voxel: float) -> Volume:
    shape = np.ceil((high - low) / voxel).astype(int) + 1
    points = vec(np.indices(shape).reshape(3, -1).T) * voxel + low
    return Volume(low, voxel, vec(field(points)).reshape(shape))


def sample(field: Field, reach: float, voxel: float) -> Volume:
    """Finds the solid within `reach` of the origin, and samples finely only near its surface."""
    survey = sample_box(field, vec([-reach] * 3), vec([reach] * 3), reach / 16)
    near = survey.positions(survey.values < survey.voxel)
    coarse = sample_box(field, near.min(axis=0) - 0.1, near.max(axis=0) + 0.1, voxel * 3)
    values = coarse.values
    for axis in range(3):
        values = ndimage.uniform_filter1d(values.repeat(3, axis), 3, axis)
    fine = Volume(coarse.low - voxel, voxel, values)
    band = np.abs(values) < voxel * 3.5
    values[band] = field(fine.positions(band))
    return fine


def to_object(name: str, mesh: Mesh) -> Any:
    data = bpy.data.meshes.new(name)
    data.from_pydata(mesh.points.tolist(), [], mesh.triangles.tolist())
    thing = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(thing)
    return thing


def _read(items: Any, attribute: str, width: int, dtype: type = np.float32) -> Array:
    values: Array = np.empty(len(items) * width, dtype)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def _without_fins(mesh: Mesh) -> Mesh:
    """Drops the back-to-back pairs of faces that decimation makes of specks and thin edges."""
    faces = np.sort(mesh.triangles, axis=1)
    _, first, copies = np.unique(faces, axis=0, return_index=True, return_counts=True)
    used, triangles = np.unique(mesh.triangles[np.sort(first[copies == 1])], return_inverse=True)
    return Mesh(mesh.points[used], triangles.reshape(-1, 3))


def polygonise(volume: Volume, triangle_count: int) -> Mesh:
    # Values at exactly the level make slivers that the decimator cannot collapse.
    values = np.where(np.abs(volume.values) < 2e-4, 2e-4, volume.values)
    points, triangles, _, _ = marching_cubes(np.pad(values, 1, constant_values=1), 0)
    dense = Mesh((points - 1) * volume.voxel + volume.low, triangles)
    thing = to_object("dense", dense)
    thing.modifiers.new("decimate", "DECIMATE").ratio = triangle_count / len(dense.triangles)
    data = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    mesh = Mesh(_read(data.vertices, "co", 3), _read(data.polygons, "vertices", 3, np.int32))
    bpy.data.meshes.remove(thing.data)
    return _without_fins(mesh)


def join(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes])
    return Mesh(
        np.vstack([mesh.points for mesh in meshes]),
        np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
    )


def corner_normals(mesh: Mesh, crease_degrees: float) -> Array:
    """Area-weighted normals, (triangles, 3, 3), split along edges sharper than the crease."""
    thing = to_object("shaded", mesh)
    thing.data.polygons.foreach_set("use_smooth", [True] * len(mesh.triangles))
    thing.data.use_auto_smooth = True
    thing.data.auto_smooth_angle = np.radians(crease_degrees)
    thing.modifiers.new("weighted", "WEIGHTED_NORMAL").keep_sharp = True
    data = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    data.calc_normals_split()
    normals = _read(data.loops, "normal", 3).reshape(-1, 3, 3)
    bpy.data.meshes.remove(thing.data)
    return normals


def unwrap(mesh: Mesh, importance: Array, margin: float) -> Array:
    """UVs, (triangles, 3, 2), with texel density in proportion to each triangle's importance."""
    keys = np.column_stack([mesh.triangles.ravel(), importance.repeat(3)])
    unique, triangles = np.unique(keys, axis=0, return_inverse=True)
    scaled = mesh.points[unique[:, 0].astype(int)] * unique[:, 1:]
    thing = to_object("chart", Mesh(scaled, triangles.reshape(-1, 3)))
    bpy.ops.object.select_all(action="DESELECT")
    thing.select_set(True)
    bpy.context.view_layer.objects.active = thing
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(angle_limit=np.radians(62), area_weight=1)
    bpy.ops.uv.select_all(action="SELECT")
    bpy.ops.uv.pack_islands(rotate=True, margin_method="ADD", margin=margin)
    bpy.ops.object.mode_set(mode="OBJECT")
    uvs = _read(thing.data.uv_layers[0].data, "uv", 2).reshape(-1, 3, 2)
    bpy.data.meshes.remove(thing.data)
    return uvs
