"""Finds runs of instructions that occur often.

A run has no branch. Runs are equal if they differ only in which locals they use, in constants that
are rare, and perhaps in where in a struct they work: offsets from one pointer may all be shifted.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from wasm_code import GET, GLOBAL_GET, I32_ADD, I32_CONST, TEE, Instruction, is_access

LONGEST_RUN = 64  # instructions
RARE = 12  # A constant that occurs less often than this may differ among equal runs.


class Shape(NamedTuple):
    """What equal runs have in common. Locals are counted in order of appearance."""
    shifts: bool
    length: int = 0
    reads: tuple[int, ...] = ()  # The locals that it reads before it writes them.
    writes: tuple[int, ...] = ()


class Run(NamedTuple):
    start: int
    names: tuple[int, ...] = ()  # Its locals.
    anchors: tuple[int, ...] = ()  # Where it first shifts an offset from each pointer.
    constant_bytes: int = 0  # Of the constants that set it apart from the runs that are equal.


def find_pointers(code: list[Instruction]) -> dict[int, int]:
    """For each offset from a pointer in a variable: where that is put on the stack."""
    pointers = {}
    stack: list[int] = []
    for at, instruction in enumerate(code):
        if not instruction.signature:
            stack = []
            continue
        takes, gives = map(len, instruction.signature)
        if is_access(instruction.opcode) and len(stack) >= takes:
            pointers[at] = stack[-takes]
        elif (instruction.opcode == I32_CONST and instruction.number >= 0 and stack and
              code[at + 1].opcode == I32_ADD):
            pointers[at] = stack[-1]
        stack[max(len(stack) - takes, 0):] = [at] * gives
    return {at: source for at, source in pointers.items()
            if code[source].opcode in (GET, TEE, GLOBAL_GET)}


class Runs:
    def __init__(self, code: list[Instruction]) -> None:
        self.code = code
        self.pointers = find_pointers(code)
        self.variables = {at: (code[source].opcode == GLOBAL_GET, code[source].number)
                          for at, source in self.pointers.items()}
        counts = Counter(i.number for i in code if i.opcode == I32_CONST)
        self.rare = [i.opcode == I32_CONST and counts[i.number] < RARE for i in code]

    def is_shifted(self, shape: Shape, run: Run, at: int) -> bool:
        return shape.shifts and self.pointers.get(at, -1) >= run.start

    def anchor_of(self, run: Run, at: int) -> int | None:
        for index, anchor in enumerate(run.anchors):
            if self.variables[anchor] == self.variables[at]:
                return index
        return None

    def step(self, shape: Shape, run: Run) -> tuple[Hashable, Run]:
        """Lengthens a run by an instruction, and tells what must be the same in an equal one."""
        start, names, anchors, size = run
        at = start + shape.length
        opcode, number, code, signature = self.code[at]
        if GET <= opcode <= TEE:
            if number not in names:
                run = Run(start, (*names, number), anchors, size)
            return (opcode, run.names.index(number), signature), run
        if self.is_shifted(shape, run, at):
            index = self.anchor_of(run, at)
            if index is None:
                return (opcode,), Run(start, names, (*anchors, at), size + 2 + (number >= 0x40))
            return (opcode, index, number - self.code[anchors[index]].number), run
        if self.rare[at]:
            return opcode, Run(start, names, anchors, size + len(code))
        return (code, signature), run

    def longer(self, shape: Shape, run: Run) -> Shape:
        shifts, length, reads, writes = shape
        opcode, number, _, _ = self.code[run.start + length]
        if GET <= opcode <= TEE:
            name = run.names.index(number)
            reads += (name,) * (opcode == GET and name not in reads + writes)
            writes += (name,) * (opcode != GET and name not in writes)
        return Shape(shifts, length + 1, reads, writes)

    def repeated(self) -> Iterator[tuple[Shape, list[Run]]]:
        everywhere = [Run(start) for start in range(len(self.code))]
        waiting = [(Shape(shifts), everywhere) for shifts in (False, True)]
        while waiting:
            shape, runs = waiting.pop()
            if runs[0].anchors or not shape.shifts:
                yield shape, runs
            groups = defaultdict(list)
            for run in runs:
                if self.code[run.start + shape.length].signature:
                    key, run = self.step(shape, run)
                    groups[key].append(run)
            waiting += [(self.longer(shape, group[0]), group) for group in groups.values()
                        if len(group) > 1 and shape.length < LONGEST_RUN]
