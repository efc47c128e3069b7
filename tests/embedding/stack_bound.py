#!/usr/bin/env python3
"""Finds no recursion in the library, and bounds its stack, from what gcc records of kingpin.c with
-fcallgraph-info=su -fdump-ipa-cgraph=kingpin.cgraph -fdump-tree-optimized=kingpin.tree. Run it in
the folder of kingpin.ci.

A call through a pointer is taken to reach any function whose address is taken and whose parameters
fit a pointer that the caller holds, each at most once. The host's own callbacks, and the C library,
come on top."""

import re
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

NEVER = -1 << 40
ALLOCATORS = ("kpi_arena_lend", "kpi_heap_allocate")

# The struct that each parameter names, or "". Typedefs cannot make two of these differ.
Signature = tuple[str, ...]


def signature_at(text: str, start: int) -> Signature:
    """Of the list of parameters that begins after the bracket before `start`."""
    depth, outer = 1, ""
    for letter in text[start:text.index("\n", start)]:
        depth += (letter == "(") - (letter == ")")
        if depth == 0:
            break
        outer += letter if depth == 1 else ""
    parameters = outer.split(",") if outer not in ("", "void") else []
    return tuple("".join(re.findall(r"struct (\w+)", parameter)) for parameter in parameters)


def read_signatures(tree: str) -> tuple[dict[str, Signature], dict[str, set[Signature]]]:
    """That of each function, and those of the pointers to functions that it holds."""
    own, held = {}, {}
    for part in tree.split("\n;; Function ")[1:]:
        shown, name = re.findall(r"^(\S+) \(([^,]+),", part)[0]
        head = part[part.rindex("\n", 0, part.index("\n{\n")):]
        own[name] = signature_at(head, head.index(f" {shown} (") + len(shown) + 3)
        held[name] = {signature_at(head, match.end())
                      for match in re.finditer(r"\(\*[\w<>]*\) \(", head)}
    return own, held


class Graph:
    def __init__(self, text: str, source: list[str], cgraph: str, tree: str) -> None:
        self.frames: dict[str, int] = {}
        self.calls: dict[str, set[str]] = {}
        self.targets: dict[str, set[str]] = {}  # What each function may call through a pointer.
        node = r'^node: \{ title: "(?:[^":]+:)?([^"]+)" label: "[^"]*?(\d+) bytes \(([\w,]+)\)'
        for name, size, kind in re.findall(node, text, re.M):
            if kind == "dynamic":
                sys.exit(f"{name} has a frame without a bound")
            self.frames[name] = int(size)
        taken = self.frames.keys() & set(
            re.findall(r"^(\w+)/\d+ .*\n(?:  .*\n)*?  Address is taken", cgraph, re.M))
        own, held = read_signatures(tree)
        edge = (r'^edge: \{ sourcename: "(?:[^":]+:)?([^"]+)" targetname: "(?:[^":]+:)?([^"]+)"'
                r'(?: label: "[^:]+:(\d+))?')
        for caller, callee, line in re.findall(edge, text, re.M):
            if callee != "__indirect_call":
                self.calls.setdefault(caller, set()).add(callee)
            elif not held[caller]:
                sys.exit(f"{caller} calls through a pointer whose type was not found")
            elif "allocator(" not in source[int(line or 1) - 1]:
                self.targets[caller] = {name for name in taken if own[name] in held[caller]}
        if missed := taken.difference(ALLOCATORS, *self.targets.values(), *self.calls.values()):
            sys.exit(f"nothing was found to call {', '.join(sorted(missed))}")
        self.direct = cache(self.find_direct)
        self.reach = cache(self.find_reach)
        self.deepest = cache(self.find_deepest)
        self.through_pointer = cache(self.find_through_pointer)

    def find_direct(self, name: str, to_pointer: bool) -> int:
        """Bytes of the deepest chain of direct calls; with `to_pointer`, of those that end in a
        call through a pointer."""
        least = NEVER if to_pointer and name not in self.targets else 0
        below = (self.direct(callee, to_pointer) for callee in self.calls.get(name, ()))
        return self.frames.get(name, 0) + max((least, *below))

    def find_reach(self, name: str) -> set[str]:
        """All that is called through pointers below it."""
        found: set[str] = set()
        seen, waiting = {name}, [name]
        while waiting:
            caller = waiting.pop()
            found |= self.targets.get(caller, set())
            fresh = (self.calls.get(caller, set()) | self.targets.get(caller, set())) - seen
            seen |= fresh
            waiting += fresh
        return found

    def find_deepest(self, name: str) -> int:
        below = [self.deepest(callee) for callee in self.calls.get(name, ())]
        below += [self.through_pointer(target) for target in self.targets.get(name, ())]
        return self.frames.get(name, 0) + max(below, default=0)

    def find_through_pointer(self, name: str) -> int:
        """Functions that may call each other through pointers all count, one on top of another."""
        ring = {other for other in self.reach(name) if name in self.reach(other)}
        if not ring:
            return self.deepest(name)
        last = [self.direct(other, False) for other in ring]
        last += [self.through_pointer(other) for other in self.reach(name) - ring]
        return sum(self.direct(other, True) for other in ring) + max(last)


def main() -> None:
    text, source, cgraph, tree = (
        Path(name).read_text(encoding="utf-8")
        for name in ("kingpin.ci", "kingpin/kingpin.c", "kingpin.cgraph", "kingpin.tree"))
    graph = Graph(text, source.splitlines(), cgraph, tree)
    try:
        TopologicalSorter(graph.calls).prepare()
    except CycleError as error:
        sys.exit(f"recursion: {' <- '.join(error.args[1])}")
    bounds = {name: graph.deepest(name) for name in graph.frames if name.startswith("kp_")}
    worst = max(bounds, key=lambda name: bounds[name])
    print(f"kp_world_step {bounds['kp_world_step']}\nany_call {bounds[worst]} ({worst})")


if __name__ == "__main__":
    main()
