"""An SVG chart of the time per query on each map: a ring for the best peer, joined to a dot for astard."""

import math
from collections.abc import Mapping
from html import escape

# By section: its caption and colour.
SERIES = {
    "astar": ("A*", "#8c6d1f"),
    "default": ("default settings", "#0072b2"),
    "prepared": ("prepared", "#c8401e"),
}
WIDTH, LEFT, RIGHT, TOP, ROW = 860, 190, 830, 56, 38


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="{colour}"/>'


def dot(x: float, y: float, colour: str, filled: bool) -> str:
    return (
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" stroke="{colour}" fill="{colour if filled else "white"}"/>'
    )


def draw(times: Mapping[str, Mapping[str, float]]) -> str:
    """Each map's times are keyed by section for ours, and by the section and " peer" for the peer's."""
    powers = [math.log10(micros) for row in times.values() for micros in row.values()]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    bottom = TOP + ROW * len(times)

    def x_of(micros: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(micros) - low) / (high - low)

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for power in range(low, high + 1):
        x = x_of(10**power)
        parts += [line(x, TOP, x, bottom, "#ddd"), text(x, bottom + 18, f"{10**power:,}", "middle")]
    parts.append(text((LEFT + RIGHT) / 2, bottom + 40, "microseconds per query, path included", "middle"))
    for place, (caption, colour) in enumerate(SERIES.values()):
        parts += [dot(LEFT + 150 * place, 26, colour, True), text(LEFT + 150 * place + 10, 30, caption)]
    parts += [dot(LEFT + 450, 26, "#555", False), text(LEFT + 460, 30, "the best peer of that kind")]

    for place, (name, row) in enumerate(times.items()):
        top = TOP + ROW * place
        parts += [line(LEFT, top, RIGHT, top, "#eee"), text(LEFT - 12, top + ROW / 2 + 4, name, "end")]
        for lane, (section, (_, colour)) in enumerate(SERIES.items()):
            y = top + 9 + 10 * lane
            if peer := row.get(f"{section} peer"):
                parts += [
                    line(x_of(row[section]), y, x_of(peer), y, colour),
                    dot(x_of(peer), y, colour, False),
                ]
            if section in row:
                parts.append(dot(x_of(row[section]), y, colour, True))

    size = f'viewBox="0 0 {WIDTH} {bottom + 54}" font-family="sans-serif" font-size="13" stroke-width="1.5"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>", ""])
