"""The joints at rest. Every joint's rest axes are the world's; `.L` is on +X."""

from dataclasses import dataclass

import numpy as np

from fields import MIRROR, Array, frame, unit, vec

SHOULDER, ELBOW, WRIST = vec((2.75, 9.0, 0.3)), vec((4.05, 6.7, -0.25)), vec((4.6, 4.05, 0.75))
HIP, KNEE, ANKLE = vec((1.2, 4.85, -0.45)), vec((1.7, 2.95, 0.45)), vec((1.85, 0.95, -0.35))
# Local Y runs up the arm, Z out of the back of the hand, and the thumb is on -X.
HAND = frame(WRIST, (-0.03, 1, -0.22), (0.72, 0, 0.7))
FOOT = frame((ANKLE[0], 0, ANKLE[2]), front=(0.17, 0, 1))
BALL = FOOT.world((0, 0.25, 1.15))
FACE = frame((0, 9.75, 2.85), (0, 1, 0.14))


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Array


@dataclass(frozen=True)
class Phalanx:
    name: str
    parent: str
    start: Array
    end: Array
    back: Array
    radius: float
    is_tip: bool


def _finger(name: str, knuckle: Array, splay: float, lengths: list[float]) -> list[Phalanx]:
    bones, start, parent = [], knuckle, "hand.L"
    for n, length in enumerate(lengths):
        curl = 0.2 + 0.47 * n
        end = start + length * unit((splay, -np.cos(curl), -np.sin(curl)))
        back = vec((splay * 0.8, -np.sin(curl), np.cos(curl))) @ HAND.axes
        ends = HAND.world(start), HAND.world(end)
        bones.append(
            Phalanx(f"{name}{n}.L", parent, *ends, back, 0.225 - 0.018 * n, n == len(lengths) - 1)
        )
        start, parent = end, bones[-1].name
    return bones


PHALANGES = [
    *_finger("index", vec((-0.72, -1.35, 0.0)), -0.2, [0.68, 0.52, 0.42]),
    *_finger("middle", vec((-0.23, -1.47, 0.08)), -0.06, [0.74, 0.56, 0.44]),
    *_finger("ring", vec((0.27, -1.43, 0.05)), 0.08, [0.7, 0.52, 0.42]),
    *_finger("little", vec((0.74, -1.28, -0.05)), 0.24, [0.56, 0.44, 0.38]),
    *_finger("thumb", vec((-0.88, -0.6, -0.3)), -0.5, [0.68, 0.54]),
]


def other_side(name: str) -> str:
    return name.replace(".L", ".R")


def _joints() -> dict[str, Joint]:
    joints = {
        "root": Joint(None, vec((0, 0, 0))),
        "pelvis": Joint("root", vec((0, 5.0, -0.5))),
        "spine": Joint("pelvis", vec((0, 6.0, -0.45))),
        "chest": Joint("spine", vec((0, 7.4, -0.2))),
        "neck": Joint("chest", vec((0, 9.3, 0.9))),
        "head": Joint("neck", vec((0, 9.55, 2.1))),
        "beard": Joint("head", vec((0, 8.2, 2.9))),
        "clavicle.L": Joint("chest", vec((0.7, 9.1, 0.3))),
        "arm.L": Joint("clavicle.L", SHOULDER),
        "forearm.L": Joint("arm.L", ELBOW),
        "hand.L": Joint("forearm.L", WRIST),
        "thigh.L": Joint("pelvis", HIP),
        "shin.L": Joint("thigh.L", KNEE),
        "foot.L": Joint("shin.L", ANKLE),
        "toes.L": Joint("foot.L", BALL),
    } | {bone.name: Joint(bone.parent, bone.start) for bone in PHALANGES}
    return joints | {
        other_side(name): Joint(other_side(joint.parent), joint.position * MIRROR)
        for name, joint in joints.items()
        if joint.parent and name.endswith(".L")
    }


JOINTS = _joints()
BONE_INDEX = {name: index for index, name in enumerate(JOINTS)}
