#!/usr/bin/env python3
"""Finds no recursion in the library, and bounds its stack, from what gcc records of kingpin.c with
-fcallgraph-info=su -fdump-ipa-cgraph=kingpin.cgraph. Run it in the folder of kingpin.ci.

A call through a pointer is taken to reach any function whose address is taken, each at most once.
The host's own callbacks, and the C library, come on top."""

import re
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

POINTER = "__indirect_call"
NEVER = -1 << 40


class Graph:
    def __init__(self, text: str, source: list[str]) -> None:
        self.frames: dict[str, int] = {}
        self.calls: dict[str, set[str]] = {}
        node = r'^node: \{ title: "([^"]+)" label: "[^"]*?(\d+) bytes \(([\w,]+)\)'
        for name, size, kind in re.findall(node, text, re.M):
            if kind == "dynamic":
                sys.exit(f"{name} has a frame without a bound")
            self.frames[name] = int(size)
        edge = r'^edge: \{ sourcename: "([^"]+)" targetname: "([^"]+)"(?: label: "[^:]+:(\d+))?'
        for caller, callee, line in re.findall(edge, text, re.M):
            if callee != POINTER or "allocator(" not in source[int(line or 1) - 1]:
                self.calls.setdefault(caller, set()).add(callee)
        self.deepest = cache(self.find_deepest)

    def find_deepest(self, name: str, to_pointer: bool) -> int:
        """Bytes of the deepest chain of direct calls; with `to_pointer`, of those that end in a
        call through a pointer."""
        if name == POINTER:
            return 0
        below = (self.deepest(callee, to_pointer) for callee in self.calls.get(name, ()))
        return self.frames.get(name, 0) + max((NEVER if to_pointer else 0, *below))


def main() -> None:
    graph = Graph(Path("kingpin.ci").read_text(encoding="utf-8"),
                  Path("kingpin/kingpin.c").read_text(encoding="utf-8").splitlines())
    try:
        TopologicalSorter(graph.calls).prepare()
    except CycleError as error:
        sys.exit(f"recursion: {' <- '.join(error.args[1])}")
    dump = Path("kingpin.cgraph").read_text(encoding="utf-8")
    taken = set(re.findall(r"^(\w+)/\d+ .*\n(?:  .*\n)*?  Address is taken", dump, re.M))
    targets = [name for name in graph.frames if name.split(":")[-1] in taken]
    through_pointers = (sum(max(graph.deepest(name, True), 0) for name in targets)
                        + max(graph.deepest(name, False) for name in targets))
    bounds = {name: max(graph.deepest(name, False), graph.deepest(name, True) + through_pointers)
              for name in graph.frames if name.startswith("kp_")}
    worst = max(bounds, key=lambda name: bounds[name])
    print(f"kp_world_step {bounds['kp_world_step']}\nany_call {bounds[worst]} ({worst})")


if __name__ == "__main__":
    main()
