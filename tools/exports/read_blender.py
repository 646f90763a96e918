"""blender -b -P read_blender.py -- IN.glb SECONDS OUT.npz: each mesh's vertices at that time."""

import sys

import bpy
import numpy as np


def main(source: str, seconds: float, target: str) -> None:
    setattr(np, "bool", bool)  # Blender 3.4's glTF add-on predates its removal from NumPy
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=source)
    frame = seconds * bpy.context.scene.render.fps
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    meshes = {}
    for item in bpy.context.evaluated_depsgraph_get().objects:
        x, y, z = np.array([item.matrix_world @ vertex.co for vertex in item.data.vertices]).T
        meshes[item.name] = np.stack([x, z, -y], axis=1)  # Blender's Z is up
    np.savez(target, **meshes)


main(sys.argv[-3], float(sys.argv[-2]), sys.argv[-1])
