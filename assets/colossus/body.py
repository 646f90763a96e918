"""The hide: muscle masses blended into one closed skin, and the weights that move it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from fields import Array, Field, blend, block, ellipsoid, fold, limb, norm, placed, ramp, vec
from meshing import Mesh
from skeleton import ANKLE, BONE_INDEX, ELBOW, FOOT, HAND, HIP, KNEE, PHALANGES, SHOULDER, WRIST
from skeleton import other_side

TOES = [(-0.58, 1.55), (0.02, 1.7), (0.6, 1.48)]  # across and along the foot


@dataclass(frozen=True)
class Mass:
    bone: str
    field: Field
    fillet: float = 0.3


def _muscle(start: ArrayLike, end: ArrayLike, width: float, depth: float) -> Field:
    axis = vec(end) - vec(start)
    return ellipsoid(vec(start) + axis / 2, (width, float(norm(axis)) / 2, depth), axis)


def _trunk() -> list[Mass]:
    return [
        Mass("pelvis", ellipsoid((0, 5.05, -0.45), (1.55, 1.05, 1.15))),
        Mass("pelvis", ellipsoid((0.75, 4.85, -1.05), (0.9, 0.95, 0.85))),
        Mass("pelvis", limb((0, 4.7, 0.1), (0, 3.85, 0.3), 0.55, 0.22)),
        Mass("spine", ellipsoid((0, 6.35, -0.2), (1.45, 1.45, 1.2))),
        Mass("spine", _muscle((0.38, 5.2, 0.35), (0.45, 7.7, 1.05), 0.55, 0.5), 0.15),
        Mass("spine", _muscle((0.5, 5.2, -1.0), (0.6, 8.4, -1.3), 0.6, 0.6)),
        Mass("chest", ellipsoid((0, 8.3, 0.1), (2.0, 1.9, 1.7), (0, 1, 0.3)), 0.4),
        Mass("chest", _muscle((0.9, 6.2, -0.5), (2.1, 9.3, -0.4), 0.8, 0.95)),
        Mass("chest", _muscle((0.0, 7.9, 1.45), (2.6, 8.75, 1.0), 0.95, 0.72), 0.18),
        Mass("chest", ellipsoid((0, 9.75, -0.05), (1.65, 1.5, 1.75)), 0.5),
        Mass("clavicle.L", _muscle((0.1, 10.5, 0.3), (3.0, 9.3, 0.2), 0.85, 1.1)),
        Mass("neck", limb((0, 9.7, 0.8), (0, 9.6, 1.9), 1.35, 1.15), 0.4),
        Mass("head", ellipsoid((0, 9.65, 2.45), (1.15, 1.4, 0.9))),
        Mass("head", _muscle((1.35, 10.3, 2.15), (0.85, 7.6, 2.8), 0.55, 0.58), 0.2),
        Mass("beard", limb((0, 8.0, 3.05), (0, 6.75, 3.3), 0.62, 0.2), 0.25),
        Mass("beard", limb((0.62, 8.1, 2.95), (0.6, 7.15, 3.1), 0.42, 0.16), 0.15),
    ]


def _locks() -> list[Mass]:
    """Tapering lobes in two ruffs, which give the mane more depth than its strands alone have."""
    locks = []
    for bone, z, radius, angles in [("neck", 1.9, 1.25, (12, 42, 98, 124, 150)),
                                    ("chest", 1.15, 1.5, (0, 27, 128, 152, 180))]:
        for angle in np.radians(angles):
            outward = vec((np.sin(angle), 1.15 * np.cos(angle), 0))
            root = vec((0, 9.55, z)) + radius * outward
            sweep = (0, -0.15, -0.7) if outward[1] > 0 else (0, -0.65, 0.3)
            locks.append(Mass(bone, limb(root, root + 0.5 * outward + sweep, 0.62, 0.27), 0.2))
    return locks


def _arm() -> list[Mass]:
    return [
        Mass("arm.L", ellipsoid(SHOULDER + (0.15, 0, 0), (1.25, 1.4, 1.3), (-0.5, 1, 0))),
        Mass("arm.L", limb(SHOULDER, ELBOW, 0.85, 0.68), 0.15),
        Mass("arm.L", _muscle((3.0, 8.7, 0.7), (4.0, 6.5, 0.3), 0.78, 0.8), 0.15),
        Mass("arm.L", _muscle((3.1, 8.9, -0.4), (4.2, 6.6, -0.65), 0.82, 0.75), 0.15),
        Mass("forearm.L", limb(ELBOW, WRIST, 0.76, 0.66), 0.15),
        Mass("forearm.L", _muscle(ELBOW + (0, 0.45, -0.15), WRIST, 1.08, 1.08), 0.2),
        Mass("forearm.L", limb(ELBOW, ELBOW + (0.1, -0.35, -0.7), 0.7, 0.4), 0.2),
        Mass("hand.L", placed(ellipsoid((0, -0.8, -0.05), (0.9, 0.85, 0.45)), HAND), 0.25),
        Mass("hand.L", placed(limb((-0.65, -1.2, 0), (0.68, -1.15, -0.03), 0.3, 0.28), HAND), 0.15),
        Mass("hand.L", placed(ellipsoid((-0.55, -0.55, -0.3), (0.48, 0.55, 0.4)), HAND), 0.12),
        *(
            Mass(bone.name, limb(bone.start, bone.end, bone.radius, bone.radius - 0.025), 0.04)
            for bone in PHALANGES
        ),
    ]


def _leg() -> list[Mass]:
    return [
        Mass("thigh.L", limb(HIP, KNEE, 0.92, 0.7), 0.2),
        Mass("thigh.L", _muscle((1.3, 5.3, -0.1), (1.85, 2.8, 0.65), 0.98, 0.92), 0.15),
        Mass("thigh.L", _muscle((1.5, 5.3, -0.6), (1.9, 3.0, -0.1), 0.85, 0.8), 0.15),
        Mass("shin.L", limb(KNEE, ANKLE, 0.72, 0.66), 0.15),
        Mass("shin.L", _muscle((1.72, 3.0, -0.15), (1.85, 0.9, -0.65), 0.85, 0.8), 0.15),
        Mass("foot.L", placed(ellipsoid((0, 0.35, -0.1), (0.85, 0.75, 0.95)), FOOT), 0.2),
        Mass("foot.L", placed(ellipsoid((0, 0.3, 0.7), (0.95, 0.65, 0.9)), FOOT), 0.2),
        Mass("foot.L", placed(block((0, 0.1, 0.25), (0.72, 0.2, 1.0), 0.25), FOOT), 0.2),
        *(
            Mass("toes.L", placed(limb((x * 0.9, 0.32, 1.1), (x, 0.25, z), 0.36, 0.27), FOOT), 0.06)
            for x, z in TOES
        ),
    ]


MASSES = _trunk() + _locks() + _arm() + _leg()


def hide(p: Array) -> Array:
    left = fold(p)
    distance = np.full(len(p), 9, np.float32)
    for mass in MASSES:
        distance = blend(distance, mass.field(left), mass.fillet)
    return np.maximum(distance, -p[:, 1])


def skin_weights(mesh: Mesh) -> Array:
    """One row a vertex and one column a bone: the nearest mass's bone, diffused over the skin."""
    points, count = mesh.points, len(mesh.points)
    nearest = np.argmin([mass.field(fold(points)) for mass in MASSES], axis=0)
    left = np.array([BONE_INDEX[mass.bone] for mass in MASSES])[nearest]
    right = np.array([BONE_INDEX[other_side(mass.bone)] for mass in MASSES])[nearest]
    weights = np.eye(len(BONE_INDEX))[np.where(points[:, 0] >= 0, left, right)]

    edges = mesh.triangles.ravel(), np.roll(mesh.triangles, 1, axis=1).ravel()
    adjacency = sparse.csr_matrix((np.ones(len(edges[0])), edges), (count, count))
    average = sparse.diags(1 / np.asarray(adjacency.sum(axis=1)).ravel()) @ adjacency
    # Fingers and soles bend over a short span, and the trunk over a long one.
    in_fingers = ramp(3.0, 3.4, np.abs(points[:, 0])) * ramp(3.8, 3.0, points[:, 1])
    rate = (0.12 + 0.7 * ramp(0.6, 3, points[:, 1])) * (1 - 0.92 * in_fingers)
    for _ in range(36):
        weights += rate[:, None] * (average @ weights - weights)

    # Subtracting the fifth largest lets an influence fade out where dropping it would crease.
    weights = np.maximum(weights - np.sort(weights, axis=1)[:, -5:-4], 0)
    return weights / weights.sum(axis=1, keepdims=True)
