"""Random creatures, coats, lights and views, as jobs for sample_light."""
import math
from pathlib import Path
from random import Random

import numpy as np

Values = dict[str, object]


def log_uniform(random: Random, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def capsule(start: np.ndarray, end: np.ndarray, radii: tuple[float, float],
            flatness: float = 1) -> np.ndarray:
    """A grid of points on a tapered capsule, squashed along Z."""
    axis = (end - start) / np.linalg.norm(end - start)
    side = np.cross(axis, [0.31, 0.17, 0.93])
    side /= np.linalg.norm(side)
    turns = np.linspace(0, 2 * np.pi, 20, endpoint=False)[:, None]
    ring = np.cos(turns) * side + np.sin(turns) * np.cross(axis, side)
    arc = np.linspace(0, np.pi / 2, 6)
    profile = [(0.0, a - np.pi / 2) for a in arc] + [(t, 0) for t in np.linspace(0.2, 0.8, 4)]
    rings = []
    for t, angle in profile + [(1.0, a) for a in arc]:
        offsets = np.cos(angle) * ring + np.sin(angle) * axis
        radius = np.interp(t, [0, 1], radii)
        rings.append(start + t * (end - start) + radius * offsets * [1, 1, flatness])
    return np.array(rings)


def write_creature(random: Random, path: Path) -> None:
    """A body with a neck, a head, ears, a tail and two or four legs."""
    def near(*place: float, reach: float = 0.08) -> np.ndarray:
        return np.array([x + random.uniform(-reach, reach) for x in place])

    height, girth = random.uniform(0.45, 1), random.uniform(0.16, 0.4)
    leg = random.uniform(0.04, 0.13)
    upright = random.random() < 0.25
    hips = near(0, height, 0 if upright else -0.45)
    chest = near(0, height + 0.6, 0) if upright else near(0, height, 0.45)
    head, skull = chest + near(0, 0.35, 0.3, reach=0.2), random.uniform(0.11, 0.26)
    parts = [capsule(hips, chest, (girth * random.uniform(0.8, 1.1), girth)),
             capsule(chest, head, (0.7 * girth, 0.7 * skull)),
             capsule(head, head + near(0, -0.05, 0.2), (skull, random.uniform(0.3, 0.9) * skull)),
             capsule(hips, hips + near(0, 0, -0.6, reach=0.35), (0.06, random.uniform(0.02, 0.1)))]
    for side in (-1, 1):
        ear = head + [0.6 * side * skull, 0.7 * skull, 0]
        parts.append(capsule(ear, ear + near(0.05 * side, 0.15, 0, reach=0.05), (0.07, 0.02), 0.25))
        for joint in (hips, chest):
            top = joint + [0.6 * side * girth, 0, 0]
            foot = near(2 * top[0], 0.8 * height, 0.2, reach=0.25) if upright and joint is chest \
                else near(top[0], leg, top[2], reach=0.12)
            parts.append(capsule(top, foot, (1.6 * leg, 0.8 * leg)))
    lines, first = [], 1
    for i, grid in enumerate(parts):
        rings, turns = grid.shape[:2]
        lines += [f"o part{i}", "s 1"]
        lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in grid.reshape(-1, 3)]
        for ring, turn in np.ndindex(rings - 1, turns):
            a, b = (first + ring * turns + k % turns for k in (turn, turn + 1))
            lines.append(f"f {a} {b} {b + turns} {a + turns}")
        first += rings * turns
    path.write_text("\n".join(lines) + "\n")


def write_environment(random: Random, path: Path, even: bool) -> None:
    """A sky over a ground, with patches and lamps, as a grey Radiance picture."""
    down, turn = np.meshgrid((np.arange(128) + 0.5) * np.pi / 128,
                             (np.arange(256) + 0.5) * np.pi / 128, indexing="ij")
    ways = np.stack([np.sin(down) * np.cos(turn), np.cos(down), np.sin(down) * np.sin(turn)], -1)

    def cosines() -> np.ndarray:
        way = np.array([random.gauss(0, 1), random.gauss(0.4, 0.7), random.gauss(0, 1)])
        return ways @ way / np.linalg.norm(way)

    radiance = np.ones_like(down)
    if not even:
        radiance = np.where(ways[..., 1] > 0, 1, log_uniform(random, 0.03, 1))
        radiance *= np.exp(sum(random.uniform(0, 1) * np.cos(k * cosines()) for k in (1, 2, 3, 5)))
        radiance /= radiance.mean()
        for _ in range(random.choice([0, 1, 1, 2, 3, 5])):
            lamp = cosines() > math.cos(log_uniform(random, 0.03, 0.6))
            power = log_uniform(random, 0.05, 8) * np.sin(down).sum()
            radiance += lamp * power / max((lamp * np.sin(down)).sum(), 1e-3)
        radiance *= 0.5 / radiance.mean()
    mantissa, exponent = np.frexp(radiance)
    texels = np.stack([256 * mantissa] * 3 + [exponent + 128], -1).astype("u1")
    path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 128 +X 256\n" + texels.tobytes())


def random_coat(random: Random, area: float, most_strands: int) -> Values:
    length = log_uniform(random, 0.02, 0.22) * random.choice([1] * 7 + [3])
    count = int(log_uniform(random, most_strands / 10, most_strands))
    tip = random.choice([0.15, 0.15, random.uniform(0.05, 1)])
    depth = log_uniform(random, 0.3, 12) * (length / 0.06) ** 0.4
    coat: Values = {
        "count": count, "length": length, "tip": tip, "seed": random.randrange(1000),
        "width": min(depth * area / (0.41 * (1 + tip) * length * count), 0.15 * length, 0.008),
        "lean": random.uniform(0, 75), "bend": random.uniform(0, 45),
        "scruff": log_uniform(random, 3, 35), "frizz": log_uniform(random, 0.005, 0.1),
        "clump": random.uniform(0, 0.9), "clump_size": length * log_uniform(random, 0.15, 2),
        "tuft": random.uniform(0, 0.5), "tuft_size": length * log_uniform(random, 0.6, 5),
        "length_variation": random.uniform(0, 0.6), "guard": random.uniform(0, 0.1),
        "stiffness": random.uniform(0.4, 0.8) - 0.3 * (length > 0.25),
        "fit": random.choice([0, 1, 1]), "roughness": log_uniform(random, 0.15, 0.8),
        "radial_roughness": random.choice([0.7, random.uniform(0.3, 1)])}
    # Most people leave most settings alone, so half of the coats keep most of these defaults.
    if random.random() < 0.5:
        for key in ("lean", "bend", "scruff", "frizz", "clump", "tuft", "length_variation", "guard",
                    "stiffness", "fit", "roughness", "radial_roughness"):
            if random.random() < 0.75:
                del coat[key]
    if random.random() < 0.12:
        coat |= {"curl": random.uniform(0.03, 0.2), "curl_turns": random.uniform(1, 3)}
    return {f"fur.{key}": value for key, value in coat.items()}


def random_view(random: Random, sunny: bool, sky: bool) -> Values:
    turn, rise = random.uniform(0, 2 * math.pi), random.uniform(-0.15, 0.7)
    target = np.array([0, 0.7, 0])
    away = log_uniform(random, 2.5, 5.5)
    eye = target + away * np.array([math.cos(rise) * math.cos(turn), math.sin(rise),
                                    math.cos(rise) * math.sin(turn)])
    # Light changes fastest with the sun behind the subject or behind the eye, so most are there.
    behind = random.choice([0, 180, random.uniform(0, 360)])
    azimuth = (behind - math.degrees(turn) + random.gauss(0, 25)) % 360
    return {"camera.position": ",".join(map(str, eye)), "camera.target": "0,0.7,0",
            "render.shadow_size": random.choice([1536] * 5 + [512, 1024, 2048]),
            "sky.light": int(sky),
            "sky.rotation": random.uniform(0, 180), "sun.intensity": 4 * sunny,
            "sun.azimuth": azimuth, "sun.elevation": random.triangular(-10, 75, 15),
            "sun.softness": random.choice([1, 1, random.uniform(0.5, 20)])}


def line(first: object, values: Values) -> str:
    return "\t".join([str(first), *(f"{key}={value}" for key, value in values.items())])


def write_job(seed: int, folder: Path, most_strands: int) -> Path:
    """Four coats on one body. Each is seen in the sun, and in an environment of its own."""
    random = Random(seed)
    model, area = str(folder / f"{seed}.obj"), 4.5  # m², roughly
    write_creature(random, Path(model))
    if random.random() < 0.08:
        model, area = "builtin:icosphere", 12
    lines = []
    for coat in range(4):
        environment, even = folder / f"{seed}-{coat}.hdr", random.random() < 0.15
        write_environment(random, environment, even)
        lines.append(line(model, {"ground.kind": "none", "wind.strength": 0,
                                  "sun.colour": "#ffffff", "sky.environment": environment,
                                  **random_coat(random, area, most_strands)}))
        for sky in (False, False, False, True, True):
            sunny = not sky or (not even and random.random() < 0.2)
            pixels = random.choice([192, 512, 1280, 1920])
            lines.append(line(pixels, random_view(random, sunny, sky)))
    job = folder / f"{seed}.job"
    job.write_text("\n".join(lines) + "\n")
    return job
