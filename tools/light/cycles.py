"""Runs in Blender 3.4, for check.py: path-traces the job in the working directory."""
import json
import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Color, Matrix, Vector

setattr(np, "bool", bool)  # its add-ons predate NumPy 1.24
BLENDER_FROM_STAGE = Matrix.Rotation(math.pi / 2, 4, "X")
job = json.loads(Path("job.json").read_text())
coat = job["coat"]


def place(data: Any) -> Any:
    thing = bpy.data.objects.new(data.name, data)
    thing.matrix_world = BLENDER_FROM_STAGE
    bpy.context.collection.objects.link(thing)
    return thing


def aim(thing: Any, position: Vector, backward: Vector) -> None:
    turn = (BLENDER_FROM_STAGE @ backward).to_track_quat("Z", "Y")
    thing.matrix_world = Matrix.LocRotScale(BLENDER_FROM_STAGE @ position, turn, None)


def give_material(thing: Any, shader: str, **inputs: float) -> None:
    """Of the coat's colour."""
    colour = Color([byte / 255 for byte in bytes.fromhex(coat["fur.root_colour"][1:])])
    material = bpy.data.materials.new(shader)
    material.use_nodes = True
    node = material.node_tree.nodes.new(shader)
    node.inputs["Color"].default_value = (*colour.from_srgb_to_scene_linear(), 1)
    for name, value in inputs.items():
        node.inputs[name.replace("_", " ").title()].default_value = value
    output = material.node_tree.get_output_node("ALL")
    material.node_tree.links.new(node.outputs["BSDF"], output.inputs["Surface"])
    thing.data.materials.clear()
    thing.data.materials.append(material)


def add_strands() -> None:
    strands, points, flags = np.fromfile("coat.hair", np.uint32, 3, offset=4).tolist()
    counts = 2 * strands * (flags & 1)
    values = np.fromfile("coat.hair", np.float32, 4 * points, offset=128 + counts)
    homogeneous = np.insert(values[:3 * points].reshape(-1, 3), 3, 1, axis=1).reshape(strands, -1)
    lines = bpy.data.curves.new("coat", "CURVE")
    lines.dimensions = "3D"
    for coordinates, widths in zip(homogeneous, values[3 * points:].reshape(strands, -1)):
        knots = lines.splines.new("POLY").points
        knots.add(len(widths) - 1)
        knots.foreach_set("co", coordinates)
        knots.foreach_set("radius", widths / 2)
    thing = bpy.context.view_layer.objects.active = place(lines)
    thing.select_set(True)
    bpy.ops.object.convert(target="CURVES")  # the only way to hair in this version
    give_material(bpy.context.object, "ShaderNodeBsdfHairPrincipled",
                  roughness=float(coat["fur.roughness"]),
                  radial_roughness=float(coat.get("fur.radial_roughness", 0.7)))


def add_skin() -> None:
    bpy.ops.wm.obj_import(filepath=str(Path("skin.obj").resolve()))
    for thing in bpy.context.selected_objects:
        give_material(thing, "ShaderNodeBsdfDiffuse")


def set_light(sun: Any, light: dict[str, Any]) -> None:
    sun.data.energy = light["sun.intensity"]
    azimuth = math.radians(light.get("sun.azimuth", 0))
    elevation = math.radians(light.get("sun.elevation", 0))
    level = math.cos(elevation)
    toward = Vector((level * math.cos(azimuth), math.sin(elevation), -level * math.sin(azimuth)))
    aim(sun, Vector(), toward)
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    background = world.node_tree.nodes["Background"]
    background.inputs["Strength"].default_value = light["sky.light"]
    if "sky.environment" in light:
        picture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
        picture.image = bpy.data.images.load(light["sky.environment"])
        world.node_tree.links.new(picture.outputs["Color"], background.inputs["Color"])


def make_unbiased(scene: Any) -> None:
    scene.render.engine = "CYCLES"
    scene.cycles.samples = job["samples"]
    for kind in ("max", "diffuse", "glossy", "transmission"):
        setattr(scene.cycles, f"{kind}_bounces", 64)
    for bias in ("use_denoising", "use_adaptive_sampling", "sample_clamp_indirect", "blur_glossy"):
        setattr(scene.cycles, bias, 0)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    add_strands()
    add_skin()
    make_unbiased(scene)
    scene.render.resolution_x = scene.render.resolution_y = job["size"]
    scene.render.film_transparent = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    eye, target = (Vector(json.loads(f"[{coat[key]}]"))
                   for key in ("camera.position", "camera.target"))
    scene.camera = place(bpy.data.cameras.new("camera"))
    scene.camera.data.angle = math.radians(float(coat["camera.fov"]))
    aim(scene.camera, eye, eye - target)
    sun = place(bpy.data.lights.new("sun", "SUN"))
    sun.data.angle = math.radians(float(coat["sun.softness"]))
    for name, light in job["lights"].items():
        set_light(sun, light)
        scene.render.filepath = str(Path(f"{name}.exr").resolve())
        bpy.ops.render.render(write_still=True)


main()
