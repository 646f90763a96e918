"""The part of tools/check-poses that runs inside Blender."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy
from mathutils import Vector, kdtree

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
import binary_fbx  # noqa: E402

setattr(numpy, "bool", bool)  # the glTF add-on of Blender 3.4 still uses this name

# Poses are compared at keys. Between them Blender departs from the specification: it ignores cubic
# tangents, and blends rotations number by number.
POSES = 5
FPS = 30
TOLERANCE = 0.002  # of the model's size


def play(clip: str) -> list[float]:
    """Make the named clip the only one that plays, and return the frames of its keys."""
    keys: set[float] = set()
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if not owner.animation_data:
            continue
        owner.animation_data.action = None
        for track in owner.animation_data.nla_tracks:
            if track.name == clip:
                owner.animation_data.action = track.strips[0].action
                for curve in track.strips[0].action.fcurves:
                    keys.update(key.co.x for key in curve.keyframe_points)
    return sorted(keys)


def play_take(clip: str) -> list[float]:
    """The same for FBX, whose importer names each action OWNER|TAKE|LAYER."""
    keys: set[float] = set()
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if not owner.animation_data:
            continue
        name = f"{owner.name}|{clip}|"[:63]
        actions = [action for action in bpy.data.actions if f"{action.name}|".startswith(name)]
        owner.animation_data.action = actions[0] if actions else None
        for curve in actions[0].fcurves if actions else []:
            keys.update(key.co.x for key in curve.keyframe_points)
    return sorted(keys)


def blender_points(frame: float) -> list[Vector]:
    """In glTF's axes."""
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    points = []
    for item in graph.objects:
        if item.type == "MESH":
            for index in {corner.vertex_index for corner in item.data.loops}:
                x, y, z = item.matrix_world @ item.data.vertices[index].co
                points.append(Vector((x, z, -y)))
    return points


def pelage_points(program: str, model: str, clip: int, seconds: float) -> list[Vector]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pose.obj")
        subprocess.run([program, "export", model, "-o", path, "--time", str(seconds),
                        "--set", "fur.count=0", "--set", "model.guess=false",
                        "--set", f"model.clip={clip if clip >= 0 else 'none'}"],
                       check=True, capture_output=True)
        rows = [line.split() for line in path.read_text().splitlines()]
    return [Vector([float(n) for n in row[1:4]]) for row in rows if row[:1] == ["v"]]


def farthest(points: list[Vector], others: list[Vector]) -> float:
    """The greatest distance from one of `points` to the nearest of `others`."""
    tree = kdtree.KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(point, index)
    tree.balance()
    return max(float(tree.find(point)[2]) for point in points)


def import_model(model: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FPS
    if not model.lower().endswith(".fbx"):
        bpy.ops.import_scene.gltf(filepath=model)
        return
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.import_scene.fbx(filepath=binary_fbx.readable(model, folder), anim_offset=0)


def worst_gap(program: str, model: str) -> float:
    """Over some frames of the first and the last clip, as a share of the model's size."""
    import_model(model)
    info = json.loads(subprocess.check_output([program, "info", model, "--json"]))
    fbx = model.lower().endswith(".fbx")
    fps = bpy.context.scene.render.fps / bpy.context.scene.render.fps_base
    worst = 0.0
    for index in {min(0, len(info["clips"]) - 1), len(info["clips"]) - 1}:
        name = info["clips"][index] if index >= 0 else ""
        # Each program has its own name for a clip that has none.
        keys = play_take(name) if fbx else play(f"Anim_{name}" if name == str(index) else name)
        start = keys[0] if fbx and keys else 0
        # At the last key the clip has begun again. A step is read just after it, clear of rounding.
        for frame in [key + 0.001 for key in keys[:-1:len(keys) // POSES + 1]] or [0]:
            theirs = blender_points(frame)
            ours = [info["metres_per_unit"] * point
                    for point in pelage_points(program, model, index, (frame - start) / fps)]
            size = float(numpy.ptp(numpy.array(theirs), axis=0).max())
            worst = max(worst, farthest(ours, theirs) / size, farthest(theirs, ours) / size)
    return worst


def main() -> None:
    program, *models = sys.argv[sys.argv.index("--") + 1:]
    gaps = {model: worst_gap(program, model) for model in models}
    for model, gap in gaps.items():
        print(f"{'agrees ' if gap <= TOLERANCE else 'DIFFERS'} {gap:.4%} of its size  {model}")
    sys.exit(any(gap > TOLERANCE for gap in gaps.values()))


main()
