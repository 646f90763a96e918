"""A log-log plot of time against strand count, as SVG."""

import math

WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 72, 600, 24, 344
COLOURS = ("#c2561a", "#2a6fb0", "#6b6b6b")

Series = dict[str, list[tuple[int, float]]]  # strands and ms, by name


def plot(series: Series) -> str:
    points = [point for line in series.values() for point in line]
    counts = sorted({count for count, _ in points})
    low = math.floor(math.log10(min(ms for _, ms in points)))
    high = math.floor(math.log10(max(ms for _, ms in points))) + 1
    span = math.log(counts[-1] / counts[0]) or 1

    def x(count: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log(count / counts[0]) / span, 1)

    def y(ms: float) -> float:
        return round(BOTTOM + (TOP - BOTTOM) * (math.log10(ms) - low) / (high - low), 1)

    def text(left: float, top: float, words: str, anchor: str, colour: str = "#333") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    marks = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
             text((LEFT + RIGHT) / 2, HEIGHT - 12, "strands", "middle")]
    for ms in (10.0 ** power for power in range(low, high + 1)):
        marks += [f'<path d="M{LEFT} {y(ms)}H{RIGHT}" stroke="#ddd"/>',
                  text(LEFT - 8, y(ms) + 4, f"{ms:g} ms", "end")]
    for count in counts:
        marks += [f'<path d="M{x(count)} {TOP}V{BOTTOM}" stroke="#ddd"/>',
                  text(x(count), BOTTOM + 20, f"{count:,}", "middle")]
    for i, (name, line) in enumerate(series.items()):
        colour = COLOURS[i]
        corners = " ".join(f"{x(count)},{y(ms)}" for count, ms in line)
        marks += [f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="2"/>',
                  text(RIGHT + 20, TOP + 12 + 20 * i, f"● {name}", "start", colour)]
        marks += [f'<circle cx="{x(n)}" cy="{y(ms)}" r="4" fill="{colour}"/>' for n, ms in line]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
                      'font-family="sans-serif" font-size="13">', *marks, "</svg>\n"])
