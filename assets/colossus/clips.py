"""The four clips. Each starts and ends in the walk's first pose, left foot forward."""

from math import cos, exp, pi, radians, sin

from mathutils import Matrix, Vector
from scipy.interpolate import PchipInterpolator

from fields import ramp
from gltf import Channels
from posing import SIDES, Foot, Pose, bake, rest, rotation

WALK_SECONDS, IDLE_SECONDS, SHAKE_SECONDS, STOMP_SECONDS = 3.6, 4.0, 3.5, 3.0
STRIDE, TURN_DEGREES = 4.0, 10.0  # a cycle of two steps
SHAKE_HERTZ = 2.2


def _curve(t: float, *keys: tuple[float, float]) -> float:
    """Eases through (time, value) keys without overshoot, starting and ending at rest."""
    times, values = zip((keys[0][0] - 9, keys[0][1]), *keys, (keys[-1][0] + 9, keys[-1][1]))
    return float(PchipInterpolator(times, values)(t))


def _jolt(seconds: float) -> float:
    """A heavy mass settling after a blow at time 0; it peaks near 0.5."""
    return exp(-4 * seconds) * sin(9 * seconds) * float(ramp(0, 0.1, seconds)) if seconds > 0 else 0


def _path(phase: float) -> Matrix:
    radius, angle = STRIDE / radians(TURN_DEGREES), radians(TURN_DEGREES) * phase
    position = Vector((radius * (1 - cos(angle)), 0, radius * sin(angle)))
    return Matrix.LocRotScale(position, rotation(yaw=TURN_DEGREES * phase), None)


def _step(side: str, phase: float) -> Foot:
    t = phase - (0.5 if side == "L" else 0)
    stance = rest(f"toes.{side}") + Vector((0, 0, STRIDE / 4)) * SIDES[side]
    carried = _path(_curve(t, (0.1, 0), (0.28, 0.55), (0.44, 1)))
    lift = _curve(t, (0.09, 0), (0.22, 0.6), (0.36, 0.72), (0.42, 0.42), (0.455, 0))
    heel = _curve(t, (0, 0), (0.1, 20), (0.18, 28), (0.37, -12), (0.455, 0))
    toes = _curve(t, (0.1, 0), (0.2, 22), (0.37, -18), (0.455, 0))
    return Foot(carried @ stance + Vector((0, lift, 0)), carried.to_quaternion(), heel, toes)


def _walk(seconds: float) -> Pose:
    phase = seconds / WALK_SECONDS

    def swing(lag: float) -> float:
        """1 when the left foot is ahead and -1 when the right is, `lag` cycles late."""
        return cos(2 * pi * (phase - lag))

    def impact(delay: float) -> float:
        return _jolt((phase - 0.45 - delay / WALK_SECONDS) % 0.5 * WALK_SECONDS)

    pose = Pose({side: _step(side, phase) for side in SIDES}, _path(phase))
    bob = cos(4 * pi * (phase - 0.02))
    pose.shift = Vector((0.5 * swing(0.24), -0.12 - 0.1 * bob - 0.16 * impact(0), 0.05))
    pose.turn("pelvis", 2, -7 * swing(0), 3 * swing(0.24))
    pose.turn("spine", 1 + 2.5 * impact(0.05), 6 * swing(0.02), -3 * swing(0.28))
    pose.turn("chest", 1 + 3 * impact(0.12), 8 * swing(0.04), -3.5 * swing(0.3))
    pose.turn("neck", -2 + 3 * impact(0.2), -3 * swing(0.05), 1.5 * swing(0.33))
    pose.turn("head", 4 + 4 * impact(0.28), -2 * swing(0.08), 1.5 * swing(0.36))
    pose.turn("beard", -7 * impact(0.35), 0, 5 * swing(0.45))
    for side, sign in SIDES.items():
        pose.turn(f"clavicle.{side}", 0, 3 * sign * swing(0.04), 1 - 4 * impact(0.15))
        pose.turn(f"arm.{side}", -2 + 13 * sign * swing(0.05), 0, 4 - 2 * sign * swing(0.25))
        pose.turn(f"forearm.{side}", -13 + 12 * sign * swing(0.12), 0, -3)
        pose.turn(f"hand.{side}", 7 * sign * swing(0.22), 0, -4)
        pose.grip[side] = 8 - 7 * sign * swing(0.2)
    return pose


def _idle(t: float) -> Pose:
    pose = _walk(0)
    breath = _curve(t, (0, 0), (1.7, 1), (2.1, 1), (IDLE_SECONDS, 0))
    sway = sin(pi * t / IDLE_SECONDS) ** 2

    def gaze(lag: float) -> float:
        return _curve(t - lag, (0.1, 0), (0.9, 1), (1.5, 1.05), (2.5, -0.9), (3, -0.95), (3.8, 0))

    pose.shift += Vector((0.16 * sway, 0.07 * breath, 0))
    pose.turn("spine", -2 * breath)
    pose.turn("chest", -3 * breath, 4 * gaze(0.2))
    pose.turn("neck", 1 * breath, 7 * gaze(0.1))
    pose.turn("head", -3 * sway, 10 * gaze(0), 3 * gaze(0.1))
    pose.turn("beard", 0, 0, 12 * (gaze(0.2) - gaze(0)))
    for side in SIDES:
        pose.turn(f"clavicle.{side}", 0, 0, 3.5 * breath)
        pose.turn(f"arm.{side}", 4 * breath, 0, -2 * breath)
        pose.turn(f"forearm.{side}", -4 * sway)
        pose.grip[side] += 14 * sway
    return pose


def _shake(t: float) -> Pose:
    pose = _walk(0)
    brace = _curve(t, (0, 0), (0.55, 1), (2.7, 1), (SHAKE_SECONDS, 0))

    def wave(delay: float) -> float:
        """The twist where it arrives `delay` seconds after the head; it builds there later too."""
        strength = _curve(t - 2 * delay, (0.2, 0), (0.7, 1), (1.9, 1), (2.85, 0))
        return strength * sin(2 * pi * SHAKE_HERTZ * (t - delay))

    pose.shift += Vector((0.13 * wave(0.3), -0.3 * brace, -0.25 * brace))
    pose.turn("pelvis", 5 * brace, 6 * wave(0.28), 2 * wave(0.28))
    pose.turn("spine", 5 * brace, 9 * wave(0.17), -5 * wave(0.17))
    pose.turn("chest", 5 * brace, 13 * wave(0.12), -11 * wave(0.12))
    pose.turn("neck", 2 * brace, 2 * wave(0.05), -7 * wave(0.05))
    pose.turn("head", -3 * brace, 3 * wave(0), -14 * wave(0))
    pose.turn("beard", -8 * brace, 0, -26 * wave(0.12))
    for side, sign in SIDES.items():
        pose.turn(f"clavicle.{side}", 0, 0, -3 * sign * wave(0.18))
        pose.turn(f"arm.{side}", -12 * brace - 4 * sign * wave(0.2), 0,
                  15 * brace + 9 * sign * wave(0.15))
        pose.turn(f"forearm.{side}", -8 * brace + 7 * sign * wave(0.27))
        pose.turn(f"hand.{side}", 10 * sign * wave(0.32))
        pose.grip[side] -= 10 * brace
    return pose


def _stomp(t: float) -> Pose:
    pose, strike = _walk(0), 1.5
    lean = _curve(t, (0, 0), (0.6, 0.9), (1.2, 1), (strike + 0.1, -0.2), (2.1, -0.2), (3, 0))
    lift = _curve(t, (0.35, 0), (1.05, 0.95), (1.25, 1), (1.42, 0.55), (strike, 0))

    def rear(lag: float) -> float:
        return _curve(t - lag, (0.1, 0), (1.15, 1), (strike + 0.12, -0.9), (2, -0.75), (2.8, 0))

    def impact(delay: float) -> float:
        return _jolt(t - strike - delay) * float(ramp(STOMP_SECONDS, 2.4, t))

    foot = pose.feet["L"]
    foot.ball += Vector((0.15, 2.0, 0.1)) * lift
    foot.heel, foot.toes = -8 * lift, -16 * lift
    pose.shift += Vector((-1.05 * lean, 0.12 * lift + 0.35 * min(rear(0), 0), -0.7 * lean))
    pose.shift.y -= 0.3 * impact(0)
    pose.turn("pelvis", -5 * rear(0), 0, 6 * lift)
    pose.turn("spine", -5 * rear(0.02), 0, -2 * lift)
    pose.turn("chest", -7 * rear(0.05) + 5 * impact(0.05))
    pose.turn("neck", -2 * rear(0.1) + 5 * impact(0.12))
    pose.turn("head", 4 * rear(0) + 7 * impact(0.18))
    pose.turn("beard", -14 * impact(0.2))
    for side in SIDES:
        spread = _curve(t, (0.1, 0), (1.2, 1), (1.75, 0.2), (2.9, 0))
        pose.turn(f"clavicle.{side}", 0, 0, 6 * spread - 6 * impact(0.08))
        pose.turn(f"arm.{side}", -10 * spread + 6 * rear(0.1), 0, 16 * spread)
        pose.turn(f"forearm.{side}", -32 * spread + 12 * impact(0.15))
        pose.grip[side] += _curve(t, (0.2, 0), (1.1, 24), (2.1, 24), (2.9, 0))
    return pose


def clips() -> dict[str, Channels]:
    return {
        "walk": bake(_walk, WALK_SECONDS),
        "idle": bake(_idle, IDLE_SECONDS),
        "shake": bake(_shake, SHAKE_SECONDS),
        "stomp": bake(_stomp, STOMP_SECONDS),
    }
