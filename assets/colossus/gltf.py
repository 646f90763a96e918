"""Assembles meshes, materials, the skin and its clips in Blender, and writes the .glb."""

import json
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from fields import MIRROR, Array
from meshing import Mesh, join, to_object
from skeleton import JOINTS

FRAMES_PER_SECOND = 30
Channels = dict[tuple[str, str], Array]  # (bone, Blender property) to one row a frame


@dataclass(frozen=True)
class Maps:
    colour: Path
    occlusion: Path
    normal: Path | None = None


@dataclass(frozen=True)
class Part:
    material: str
    mesh: Mesh
    uvs: Array
    normals: Array

    def mirrored(self) -> "Part":
        mesh = Mesh(self.mesh.points * MIRROR, self.mesh.triangles[:, ::-1])
        return Part(self.material, mesh, self.uvs[:, ::-1], self.normals[:, ::-1] * MIRROR)


def clear_scene() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAMES_PER_SECOND
    # The exporter finds occlusion by the name of a node group and of its input.
    group = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
    group.inputs.new("NodeSocketFloat", "Occlusion")


def _new_material(name: str, roughness: float) -> tuple[Any, Any]:
    material = bpy.data.materials.new(name)
    material.use_nodes = material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Roughness"].default_value = roughness
    return material.node_tree, inputs


def add_material(name: str, maps: Maps, roughness: float) -> None:
    tree, inputs = _new_material(name, roughness)

    def connect(path: Path, colour_space: str, socket: Any) -> None:
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(str(path), check_existing=True)
        node.image.colorspace_settings.name = colour_space
        tree.links.new(node.outputs["Color"], socket)

    connect(maps.colour, "sRGB", inputs["Base Color"])
    extras = tree.nodes.new("ShaderNodeGroup")
    extras.node_tree = bpy.data.node_groups["glTF Material Output"]
    connect(maps.occlusion, "Non-Color", extras.inputs["Occlusion"])
    if maps.normal:
        decode = tree.nodes.new("ShaderNodeNormalMap")
        connect(maps.normal, "Non-Color", decode.inputs["Color"])
        tree.links.new(decode.outputs["Normal"], inputs["Normal"])


def add_glow(name: str, colour: tuple[float, float, float], strength: float) -> None:
    _, inputs = _new_material(name, 0.4)
    inputs["Base Color"].default_value = (0.02, 0.02, 0.02, 1)
    inputs["Emission"].default_value = (*colour, 1)
    inputs["Emission Strength"].default_value = strength


def add_model(name: str, parts: Sequence[Part]) -> Any:
    thing = to_object(name, join([part.mesh for part in parts]))
    data = thing.data
    materials = list(dict.fromkeys(part.material for part in parts))
    for material in materials:
        data.materials.append(bpy.data.materials[material])
    slots = [materials.index(part.material) for part in parts for _ in part.mesh.triangles]
    data.polygons.foreach_set("material_index", slots)
    data.polygons.foreach_set("use_smooth", [True] * len(slots))
    data.uv_layers.new().data.foreach_set("uv", np.vstack([part.uvs for part in parts]).ravel())
    assert not data.validate(), "the exporter would repair this mesh and scramble its normals"
    data.use_auto_smooth = True
    data.normals_split_custom_set(np.vstack([part.normals for part in parts]).reshape(-1, 3))
    return thing


def add_rig(model: Any, weights: Array, clips: Mapping[str, Channels]) -> None:
    rig = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for column, (name, joint) in enumerate(JOINTS.items()):
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = joint.position, joint.position + (0, 0.5, 0)
        bone.parent = rig.data.edit_bones.get(joint.parent or "")
        group = model.vertex_groups.new(name=name)
        for vertex in np.flatnonzero(weights[:, column]):
            group.add([int(vertex)], weights[vertex, column], "REPLACE")
    bpy.ops.object.mode_set(mode="OBJECT")
    model.parent = rig
    model.modifiers.new("skin", "ARMATURE").object = rig

    rig.animation_data_create()
    for name, channels in clips.items():
        action = bpy.data.actions.new(name)
        action.id_root = "OBJECT"
        for (bone_name, target), rows in channels.items():
            for index, values in enumerate(rows.T):
                path = f'pose.bones["{bone_name}"].{target}'
                keys = action.fcurves.new(path, index=index, action_group=bone_name).keyframe_points
                keys.add(len(values))
                keys.foreach_set("co", np.column_stack([np.arange(len(values)), values]).ravel())
                for key in keys:
                    key.interpolation = "LINEAR"
        track = rig.animation_data.nla_tracks.new()
        track.name = name
        track.strips.new(name, 0, action)


def export(path: Path) -> None:
    setattr(np, "bool", bool)  # Blender 3.4's exporter uses an alias that NumPy 1.24 removed.
    # The scene is modelled Y-up already, so the exporter must not turn it.
    bpy.ops.export_scene.gltf(filepath=str(path), export_yup=False, export_force_sampling=False)


def order_clips(path: Path, names: Sequence[str]) -> None:
    """The exporter sorts clips by name, but the first is the one that plays by default."""
    data = path.read_bytes()
    header = 20  # bytes of the file's header and its first chunk's
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[header:header + length])
    document["animations"].sort(key=lambda clip: names.index(clip["name"]))
    text = json.dumps(document, separators=(",", ":")).encode()
    assert len(text) <= length, "the same JSON in another order cannot be longer"
    path.write_bytes(data[:header] + text.ljust(length) + data[header + length:])
