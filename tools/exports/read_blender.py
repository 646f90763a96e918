"""blender -b -P read_blender.py -- IN.glb SECONDS OUT.npz [SHOT.json]

Saves each mesh's vertices at that time. With a shot, as play_three.js takes one, it plays the
shot's clip, and draws its picture too.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector


def play(clip: str) -> None:
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if owner.animation_data:
            tracks = [track for track in owner.animation_data.nla_tracks if track.name == clip]
            owner.animation_data.action = tracks[0].strips[0].action if tracks else None


def draw(shot: dict[str, Any]) -> None:
    scene = bpy.context.scene
    position, target = (Vector((x, -z, y)) for x, y, z in (shot["position"], shot["target"]))
    bpy.ops.object.camera_add(location=position,
                              rotation=(target - position).to_track_quat("-Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(shot["fov"])
    bpy.ops.object.light_add(type="SUN", rotation=Vector((3, -4, 5)).to_track_quat("Z").to_euler())
    bpy.context.object.data.energy = 3
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = 0.7, 0.7, 0.7
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "BLENDER_EEVEE"
    scene.eevee.taa_render_samples = 4
    scene.render.film_transparent = True
    scene.render.resolution_x, scene.render.resolution_y = shot["size"]
    scene.render.filepath = str(Path(shot["picture"]).resolve())
    bpy.ops.render.render(write_still=True)


def main(source: str, seconds: str, target: str, shot_file: str = "") -> None:
    setattr(np, "bool", bool)  # Blender 3.4's glTF add-on predates its removal from NumPy
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=source)
    shot = json.loads(Path(shot_file).read_text()) if shot_file else {}
    if shot:
        play(shot["name"])
    frame = float(seconds) * bpy.context.scene.render.fps
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    meshes = {}
    for item in bpy.context.evaluated_depsgraph_get().objects:
        if item.type == "MESH":
            x, y, z = np.array([item.matrix_world @ vertex.co for vertex in item.data.vertices]).T
            meshes[item.name] = np.stack([x, z, -y], axis=1)  # Blender's Z is up
    np.savez(target, **meshes)
    if shot:
        draw(shot)


main(*sys.argv[sys.argv.index("--") + 1:])
