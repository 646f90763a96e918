"""The stone that the colossus wears. Paired pieces are described on its left."""

from dataclasses import replace

import numpy as np

from body import TOES
from engraving import fret, groove, outline, rays, ring, spiral, strokes
from fields import Array, Field, Frame, chamfer, ellipsoid, facing, frame, hull, norm
from fields import union, vec
from plates import Plate, dome, sleeve
from skeleton import ANKLE, ELBOW, FOOT, HAND, KNEE, PHALANGES, SHOULDER, WRIST
from stonework import Piece

BASALT = (0.15, 0.155, 0.165)


def _worn(bone: str, space: Frame, plate: Plate, triangles: int, paired: bool = True) -> Piece:
    return Piece(space, plate.shape, triangles, plate.carving, bone, paired)


def _menhir(bone: str, space: Frame, height: float, width: float, paired: bool) -> Piece:
    """A standing stone along Y, with a slanting top, a collar and a band of ornament."""
    w, neck = width, height * 0.62
    shaft = hull(
        (w * 0.75, -0.6, w), (w * 0.75, -0.6, -w), (0, -0.6, w * 1.3),
        (w * 0.62, neck, w * 0.7), (w * 0.62, neck, -w * 0.85), (0, neck, w),
        (w * 0.3, height, -w * 0.75), (w * 0.35, height * 0.9, 0), both_sides=True,
    )

    def bands(p: Array) -> Array:
        return groove(np.abs(np.abs(p[:, 1] - neck * 0.75 + 0.5 * np.abs(p[:, 0])) - 0.08) - 0.025)

    return Piece(space, shaft, 200, bands, bone, paired)


def _shoulder() -> list[Piece]:
    crown = facing(SHOULDER + (0.05, 0.05, 0), (0.5, 0.87, 0.08))
    cap = Plate(
        dome(1.55),
        outline((0, 0.85), (0.9, 0.95), (1.6, 0.7), (2.0, 0.05), (1.85, -0.6), (1.2, -0.8),
                (0.75, -1.05), (0, -1.25)),
        strokes(spiral((1.32, 0.02), 0.42, 2.4, 150), ring((0, -0.1), 0.62), ring((0, -0.1), 0.8),
                *rays((0, -0.1), 0.62, 0.8, 20)),
        thickness=0.42, root=0.45,
    )
    lame = outline((0, 0.5), (1.9, 0.5), (2.1, 0.05), (1.85, -0.42), (0.5, -0.45), (0, -0.75))
    keys = strokes(*fret((0.05, -0.02), (1.75, -0.02), 5), width=0.045)
    axis = SHOULDER - ELBOW
    pieces = [_worn("arm.L", crown, cap, 1700)]
    space = frame(SHOULDER - axis * 0.06 + (0.1, 0, 0), axis, (1, 0.3, 0.1))
    pieces.append(_worn("arm.L", space, Plate(sleeve(1.3, -0.14), lame, keys, rim=0.15), 900))
    for offset, height, width in [((0, 0, 1), 1.45, 0.42), ((0.5, -0.05, 1), 0.85, 0.3),
                                  ((-0.5, -0.05, 1), 0.95, 0.3)]:
        outward = vec(offset) @ crown.axes / norm(vec(offset))
        space = frame(crown.origin + 1.8 * outward, outward + (-0.1, 0.6, 0), (1, 0, 0))
        pieces.append(_menhir("arm.L", space, height, width, True))
    return pieces


def _cuff(radius: float, half_height: float, count: int) -> tuple[Field, Field]:
    """A closed ring about Y, and the key pattern around it."""
    chart = sleeve(radius)
    keys = strokes(*fret((0, 0), (np.pi * radius, 0), count), width=0.04)

    def shape(p: Array) -> Array:
        _, v, height = chart(p)
        return np.maximum(chamfer(height, np.abs(v) - half_height, 0.08), -height - 0.5)

    def carving(p: Array) -> Array:
        u, v, height = chart(p)
        return groove(keys(u, v)) * (height > -0.05)

    return shape, carving


def _forearm() -> list[Piece]:
    axis, outward = ELBOW - WRIST, (0.8, 0, 0.62)
    middle = frame(WRIST + axis * 0.5, axis, outward)
    bracer = Plate(
        sleeve(0.98, 0.13),
        outline((0, 1.75), (0.35, 1.3), (0.75, 1.2), (0.85, 0.75), (1.3, 0.5), (1.25, -0.3),
                (0.85, -1.05), (0, -1.05)),
        strokes(ring((0, 0.2), 0.46), *rays((0, 0.2), 0.46, 0.62, 16), ring((0, 0.2), 0.62),
                spiral((0.86, 0.1), 0.18, 1.5, -90), [(0.86, -0.08), (0.8, -0.4), (0.45, -0.8)],
                [(0, -0.72), (0.42, -0.42)], [(0, -0.55), (0.2, -0.42)],
                [(0, 1.25), (0.35, 0.9)], [(0, 1.05), (0.17, 0.88)], width=0.055),
        thickness=0.4,
    )
    boss = hull((0, 0.58, 1.2), (0.36, 0.2, 1.15), (0, -0.18, 1.15), (0, 0.42, 1.62),
                (0.2, 0.2, 1.59), (0, 0, 1.57), both_sides=True)
    cuff, keys = _cuff(1.04, 0.27, 10)
    return [
        replace(_worn("forearm.L", middle, bracer, 1600), shape=union(bracer.shape, boss)),
        Piece(frame(WRIST + axis * 0.1, axis, outward), cuff, 600, keys, "forearm.L", True),
    ]


def _hand() -> list[Piece]:
    guard = Plate(
        dome(1.7),
        outline((0, 0.45), (0.55, 0.45), (0.88, -0.1), (0.85, -0.45), (0.3, -0.58), (0, -0.58)),
        strokes(ring((0, -0.05), 0.22, 4), spiral((0.45, -0.12), 0.16, 1.5, 120), width=0.045),
        thickness=0.22, root=0.3, rim=0.13,
    )
    pieces = [_worn("hand.L", Frame(HAND.world((0, -0.75, -1.25)), HAND.axes), guard, 500)]
    for bone in PHALANGES:
        r, length = bone.radius, float(norm(bone.end - bone.start))
        tip = [(0.04, length + 0.38, -0.06), (r * 0.7, length + 0.1, -r * 0.8)] * bone.is_tip
        scute = hull(
            (r * 1.03, 0.02, -0.03), (r * 0.98, length - 0.05, -0.03), (r, 0, r * 0.75),
            (r * 0.55, -0.1, r + 0.13), (r * 0.6, 0.14, r + 0.16), (r * 0.5, length, r + 0.04),
            (r * 0.92, length - 0.03, r * 0.6), *tip, both_sides=True,
        )
        space = frame(bone.start, bone.end - bone.start, bone.back)
        pieces.append(Piece(space, scute, 110, None, bone.name, True, voxel=0.02, reach=1.2,
                            age=0.8))
    return pieces


def _leg() -> list[Piece]:
    axis, forward = KNEE - ANKLE, (0.22, 0, 1)
    greave = Plate(
        sleeve(0.72, 0.08, 8),
        outline((0, 0.55), (0.6, 0.75), (0.98, 0.55), (0.95, -0.2), (0.78, -0.8), (0.45, -0.7),
                (0, -0.5)),
        strokes(spiral((0.53, 0.2), 0.2, 2, 180), [(0.33, 0.2), (0.33, -0.2), (0.6, -0.45)],
                [(0.12, 0.4), (0.12, -0.3)], width=0.05),
        thickness=0.42, rim=0.16, keel=0.14,
    )
    knee = Plate(
        dome(0.85),
        outline((0, 0.85), (0.35, 0.55), (0.62, 0.35), (0.62, -0.2), (0, -0.58)),
        strokes(ring((0, 0.05), 0.26), ring((0, 0.05), 0.1), width=0.05),
        thickness=0.5, rim=0.14, keel=0.36,
    )
    hoof = hull((0.3, 0, -0.25), (0.32, 0, 0.25), (0.16, 0, 0.55), (0.3, 0.45, -0.25),
                (0.15, 0.66, -0.22), (0.26, 0.38, 0.22), (0.12, 0.5, 0.25), (0.13, 0.18, 0.53),
                both_sides=True)
    return [
        _worn("shin.L", frame(ANKLE + axis * 0.45, axis, forward), greave, 900),
        _worn("shin.L", facing(KNEE + (0.03, 0, 0.02), (0.22, 0.12, 1)), knee, 650),
        *(
            Piece(frame(FOOT.world((x, 0, z)), front=(0.17 + x * 0.3, 0, 1)), hoof, 120, None,
                  "toes.L", True, colour=BASALT, age=0.8, reach=1.2)
            for x, z in TOES
        ),
    ]


def _belt() -> list[Piece]:
    buckle = Plate(
        dome(2.0),
        outline(*ring((0, 0), 0.78, 8)[:3:-1]),
        strokes(ring((0, 0), 0.3), *rays((0, 0), 0.3, 0.55, 16), width=0.045),
        thickness=0.42, rim=0.16,
    )
    apron = Plate(
        dome(2.0),
        outline((0, 0.6), (0.48, 0.6), (0.52, -0.35), (0, -0.8)),
        strokes(*([(0, y - 0.25), (0.35, y)] for y in (-0.15, 0.05, 0.25)), width=0.05),
        thickness=0.25, rim=0.13, keel=0.15,
    )
    link = Plate(
        dome(1.6),
        outline((0, 0.42), (0.46, 0.42), (0.5, -0.35), (0, -0.55)),
        strokes(ring((0, 0), 0.2, 4), width=0.05),
        thickness=0.33, rim=0.13,
    )
    front = facing((0, 5.7, -1.0), (0, -0.05, 1))
    pieces = [
        _worn("pelvis", front, buckle, 700, False),
        _worn("pelvis", facing((0, 4.55, -1.2), (0, -0.03, 1)), apron, 400, False),
        Piece(front, ellipsoid((0, 0, 2.33), (0.13, 0.13, 0.1)), 80, None, "pelvis",
              material="eyes", age=0, importance=0.2),
    ]
    for angle in np.radians([44, 83, 122, 161]):
        outward = vec((np.sin(angle), 0.15, np.cos(angle)))
        seat = vec((1.52 * np.sin(angle), 5.85, -0.35 + 1.27 * np.cos(angle)))
        space = facing(seat - 1.6 * outward / norm(outward), outward)
        pieces.append(_worn("pelvis", space, link, 320))
    return pieces


def _back() -> list[Piece]:
    vertebra = Plate(
        dome(2.0),
        outline((0, 0.55), (0.8, 0.65), (1.05, 0.1), (0.8, -0.45), (0, -0.75)),
        strokes(spiral((0.56, 0.08), 0.24, 2, 200), width=0.05),
        thickness=0.42, rim=0.16, keel=0.12, tilt=-0.15,
    )
    pieces = []
    for bone, y, z, degrees, height in [
        ("chest", 11.2, -0.2, 5, 1.65), ("chest", 10.8, -1.25, 42, 1.8),
        ("chest", 9.85, -1.8, 80, 1.35), ("chest", 8.7, -1.8, 92, 1.05),
        ("chest", 7.6, -1.72, 98, 0.8), ("spine", 6.6, -1.6, 100, 0.55),
    ]:
        angle = np.radians(degrees)
        outward, headward = vec((0, np.cos(angle), -np.sin(angle))), (0, np.sin(angle),
                                                                      np.cos(angle))
        seat = vec((0, y, z))
        pieces.append(_worn(bone, facing(seat - 2 * outward, outward, headward), vertebra, 520,
                            False))
        space = frame(seat + 0.25 * outward, outward + (0, 0.25, 0), headward)
        pieces.append(_menhir(bone, space, height, 0.25 + 0.12 * height, False))
    blade = Plate(
        dome(2.0),
        outline((0, 0.85), (0.55, 0.7), (0.65, -0.2), (0, -1.15)),
        strokes(ring((0, 0.22), 0.27), ring((0, 0.22), 0.1), [(0, -0.05), (0, -0.8)],
                [(0, -0.5), (0.3, -0.2)], width=0.05),
        thickness=0.4, rim=0.16,
    )
    return [*pieces, _worn("chest", facing((0.7, 8.6, 0.3), (0.5, 0.05, -0.86)), blade, 550)]


def pieces() -> list[Piece]:
    return _shoulder() + _forearm() + _hand() + _leg() + _belt() + _back()
