"""Turns a pose, given as joint angles and where the feet stand, into keys for every bone."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from mathutils import Euler, Matrix, Quaternion, Vector

from gltf import FRAMES_PER_SECOND, Channels
from skeleton import JOINTS, PHALANGES

SIDES = {"L": 1, "R": -1}  # the sign of X


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Quaternion:
    """Degrees about X (the top goes forward), Y (the front goes left) and Z (the left goes up)."""
    return Euler(np.radians([pitch, yaw, roll]), "ZXY").to_quaternion()


@dataclass
class Foot:
    ball: Vector  # in the clip's space, which the root moves through
    heading: Quaternion
    heel: float = 0  # degrees that the foot is pitched about its ball
    toes: float = 0  # the toes' own pitch against the ground


@dataclass
class Pose:
    feet: dict[str, Foot]
    root: Matrix = field(default_factory=Matrix)
    shift: Vector = field(default_factory=Vector)  # of the pelvis
    turns: dict[str, Vector] = field(default_factory=lambda: defaultdict(Vector))
    grip: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # degrees a joint

    def turn(self, bone: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> None:
        """Adds a rotation. Angles are as for the left side, and are mirrored on the right."""
        side = -1 if bone.endswith(".R") else 1
        self.turns[bone] += Vector((pitch, yaw * side, roll * side))


def rest(bone: str) -> Vector:
    return Vector(JOINTS[bone].position)


def _aim(along: Vector, hinge: Vector) -> Quaternion:
    along, hinge = along.normalized(), hinge.normalized()
    return Matrix((hinge, along, hinge.cross(along))).transposed().to_quaternion()


def _solve_leg(side: str, foot: Foot, clip_from_pelvis: Matrix) -> dict[str, Quaternion]:
    """Two-bone inverse kinematics by the law of cosines, with the knee over the toes."""
    names = [f"{bone}.{side}" for bone in ("thigh", "shin", "foot", "toes")]
    rest_hip, rest_knee, rest_ankle, rest_ball = map(rest, names)
    thigh, shin = rest_knee - rest_hip, rest_ankle - rest_knee
    sole = foot.heading @ rotation(foot.heel)
    hip = clip_from_pelvis @ (rest_hip - rest("pelvis"))
    leg = foot.ball + sole @ (rest_ankle - rest_ball) - hip
    assert leg.length < thigh.length + shin.length, "the foot is out of reach and would slide"

    hinge = leg.cross(foot.heading @ Vector((0.25 * SIDES[side], 0, 1))).normalized()
    cosine = (thigh.length_squared + leg.length_squared - shin.length_squared) / (
        2 * thigh.length * leg.length
    )
    knee = Quaternion(hinge, np.arccos(cosine)) @ leg.normalized() * thigh.length
    rest_hinge = shin.cross(thigh)
    chain = [
        clip_from_pelvis.to_quaternion(),
        _aim(knee, hinge) @ _aim(thigh, rest_hinge).inverted(),
        _aim(leg - knee, hinge) @ _aim(shin, rest_hinge).inverted(),
        sole,
        foot.heading @ rotation(foot.toes),
    ]
    return {name: up.inverted() @ own for name, up, own in zip(names, chain, chain[1:])}


def _rotations(pose: Pose) -> dict[str, Quaternion]:
    turns = {bone: rotation(*pose.turns[bone]) for bone in JOINTS}
    turns["root"] = pose.root.to_quaternion()
    pelvis = pose.root @ Matrix.LocRotScale(rest("pelvis") + pose.shift, turns["pelvis"], None)
    for side, sign in SIDES.items():
        turns |= _solve_leg(side, pose.feet[side], pelvis)
        for bone in PHALANGES:
            hinge = np.cross(bone.back, bone.end - bone.start) * (1, sign, sign)
            turns[bone.name[:-1] + side] = Quaternion(hinge, np.radians(pose.grip[side]))
    return turns


def bake(pose_at: Callable[[float], Pose], seconds: float) -> Channels:
    poses = [pose_at(t) for t in np.linspace(0, seconds, round(seconds * FRAMES_PER_SECOND) + 1)]
    frames = [_rotations(pose) for pose in poses]
    channels = {
        ("root", "location"): np.array([pose.root.translation for pose in poses]),
        ("pelvis", "location"): np.array([pose.shift for pose in poses]),
    }
    for bone in JOINTS:
        keys = np.array([frame[bone] for frame in frames])
        channels[bone, "rotation_quaternion"] = np.where(keys[:, :1] < 0, -keys, keys)
    return channels
