#!/usr/bin/env python3
"""Draws the benchmark's speeds as an SVG bar chart: one bar for each scene of each run."""

import argparse
import json
from html import escape
from pathlib import Path

COLOURS = ["#1f6fb2", "#8fbce0", "#e0a030", "#70a060"]
LEFT = 110  # px, for the names of scenes
PLOT = 560  # px
BAR = 13  # px
GAP = 10  # px between scenes
TOP = 56  # px


def speeds_of(path: Path) -> dict[str, float]:
    """Of each scene that has a rival: Kingpin's speed as a multiple of the rival's."""
    rows = json.loads(path.read_text(encoding="utf-8"))
    own = {row["scene"]: row["ms_per_step"] for row in rows if row["engine"] == "kingpin"}
    return {row["scene"]: row["ms_per_step"] / own[row["scene"]]
            for row in rows if row["engine"] != "kingpin" and own.get(row["scene"])}


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height}" fill="{colour}"/>'


def chart(runs: dict[str, dict[str, float]], scenes: list[str]) -> str:
    most = max(speeds.get(scene, 1) for speeds in runs.values() for scene in scenes)
    scale = PLOT / max(most, 1)
    pitch = BAR * len(runs) + GAP
    width, height = LEFT + PLOT + 60, TOP + pitch * len(scenes) + 20
    parts = [box(0, 0, width, height, "white"),
             text(LEFT, 18, "Kingpin's speed, as a multiple of its rival's in the same run")]
    for place, (label, speeds) in enumerate(runs.items()):
        colour = COLOURS[place % len(COLOURS)]
        parts += [box(LEFT + 140 * place, 29, BAR, BAR, colour),
                  text(LEFT + 140 * place + 18, 40, label)]
        for row, scene in enumerate(scenes):
            if scene in speeds:
                top, length = TOP + row * pitch + place * BAR, speeds[scene] * scale
                parts += [box(LEFT, top, length, BAR - 1, colour),
                          text(LEFT + max(length, scale) + 5, top + 11, f"{speeds[scene]:.1f}×")]
    parts += [text(LEFT - 8, TOP + row * pitch + (pitch - GAP) / 2 + 4, scene, "end")
              for row, scene in enumerate(scenes)]
    parts += [box(LEFT + scale, TOP - 4, 1, pitch * len(scenes), "black"),
              text(LEFT + scale, height - 8, "the rival", "middle")]
    head = (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            'font-family="sans-serif" font-size="12">')
    return "\n".join([head, *parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE",
                        help="from tests/bench/run --json; its stem is its label")
    files = parser.parse_args().files
    try:
        runs = {path.stem: speeds_of(path) for path in files}
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.exit(2, f"error: not the benchmark's JSON: {error}\n")
    scenes = list(dict.fromkeys(scene for speeds in runs.values() for scene in speeds))
    if not scenes:
        parser.exit(2, "error: no scene has both Kingpin's time and a rival's\n")
    print(chart(runs, scenes))


if __name__ == "__main__":
    main()
