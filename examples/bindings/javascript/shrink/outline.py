"""Moves runs of instructions that occur often into functions of their own.

A call passes the locals that a run reads and the constants that set it apart, and gets back the
locals that it writes and that are read later. No operation changes, and so no result does.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate
from math import inf
from typing import NamedTuple

from runs import Run, Runs, Shape
from wasm_code import (ADD, CALL, FINISH, GET, I32, I32_CONST, SET, TEE, Instruction, Signature,
                       integer, live_locals, naming, on_local, signature_of, with_offset)
from wasm_file import Function, Module, each

LOCAL_BYTES = 2  # Of a local.get or local.set.
FUNCTION_BYTES = 7  # Of an empty function, with a share of its type.
SHORT_CALLS = 128  # So many functions can be called in two bytes; the others take three.
MEMORIES = (0.6, 0.6, 0.5, 0.4, 0.3, 0, 0, 0)  # For each pass: the weight of earlier counts.


@dataclass(eq=False, slots=True)
class Pattern:
    shape: Shape
    results: tuple[int, ...]  # Those of its writes that are read later.
    size: int  # bytes of its function.
    price: float  # bytes of a call, with its share of the function.
    count: float  # How often it is expected to be used.
    used: list["Use"] = field(default_factory=list)


class Use(NamedTuple):
    pattern: Pattern
    run: Run
    saving: int  # bytes, before the price is paid.


class Outliner:
    def __init__(self, module: Module, functions: list[Function]) -> None:
        self.module = module
        self.functions = functions
        self.code = [instruction for f in functions for instruction in f.body]
        self.live = [live for f in functions for live in live_locals(f.body)]
        self.bytes_before = [0, *accumulate(len(instruction.code) for instruction in self.code)]
        self.runs = Runs(self.code)
        self.patterns: list[Pattern] = []
        self.uses: dict[int, list[Use]] = defaultdict(list)  # By where they start.

    def span(self, shape: Shape, run: Run) -> int:
        return self.bytes_before[run.start + shape.length] - self.bytes_before[run.start]

    def propose(self, shape: Shape, runs: list[Run]) -> None:
        """Notes the patterns of these equal runs that could save more than they cost."""
        span = self.span(shape, runs[0])
        reading = LOCAL_BYTES * len(shape.reads)
        if (span - reading - runs[0].constant_bytes - 2) * len(runs) <= span + FUNCTION_BYTES:
            return
        groups = defaultdict(list)
        for run in runs:
            live = self.live[run.start + shape.length - 1]
            groups[tuple([n for n in shape.writes if live >> run.names[n] & 1])].append(run)
        places = range(runs[0].start, runs[0].start + shape.length)
        taken = len(signature_of(self.code[places.start:places.stop]).takes)
        span += 3 * sum(self.runs.is_shifted(shape, runs[0], at) for at in places)
        for results, group in groups.items():
            passing = reading + LOCAL_BYTES * len(results)
            size = FUNCTION_BYTES + span + LOCAL_BYTES * (taken + len(results))
            price = 2 + (len(group) < SHORT_CALLS) + size / len(group)
            pattern = Pattern(shape, results, size, price, len(group))
            for run in group:
                saving = self.span(shape, run) - passing - run.constant_bytes
                if saving > price:
                    pattern.used.append(Use(pattern, run, saving))
                    self.uses[run.start].append(pattern.used[-1])
            self.patterns += [pattern] * bool(pattern.used)

    def cover(self) -> None:
        """Finds the uses that save most and do not overlap, by dynamic programming."""
        best = [0.0] * (len(self.code) + 1)
        chosen = {}
        for start in reversed(range(len(self.code))):
            best[start] = best[start + 1]
            for use in self.uses.get(start, ()):
                gain = use.saving - use.pattern.price + best[start + use.pattern.shape.length]
                if gain > best[start]:
                    best[start], chosen[start] = gain, use
        for pattern in self.patterns:
            pattern.used = []
        end = 0
        for start, use in reversed(chosen.items()):
            if start >= end:
                use.pattern.used.append(use)
                end = start + use.pattern.shape.length

    def choose(self) -> None:
        """A pattern's price depends on how often it is used, and that on its price."""
        calls = Counter(i.number for i in self.code if i.opcode == CALL).values()
        for memory in MEMORIES:
            self.cover()
            counts = sorted([*calls, *(len(p.used) for p in self.patterns)], reverse=True)
            often = min(counts[:SHORT_CALLS], default=0)
            for pattern in self.patterns:
                count = pattern.count = memory * pattern.count + (1 - memory) * len(pattern.used)
                pattern.price = 2 + (min(count, often) + pattern.size) / count if count else inf
            self.patterns = [pattern for pattern in self.patterns if pattern.count]
            self.uses = {start: [use for use in uses if use.saving > use.pattern.price]
                         for start, uses in self.uses.items() if uses}

    def constants_of(self, shape: Shape, run: Run) -> tuple[list[int], dict[int, int]]:
        """What sets a run apart; and for the instructions that need one of those, which."""
        constants = [self.code[anchor].number for anchor in run.anchors]
        which = {}
        for at in range(run.start, run.start + shape.length):
            index = self.runs.anchor_of(run, at) if self.runs.is_shifted(shape, run, at) else None
            if index is not None:
                which[at] = index
                constants[index] = min(constants[index], self.code[at].number)
            elif self.runs.rare[at]:
                which[at] = len(constants)
                constants.append(self.code[at].number)
        return constants, which

    def function_of(self, pattern: Pattern) -> Function:
        """Its parameters are what the run takes from the stack, its reads, and its constants."""
        shape, run = pattern.shape, pattern.used[0].run
        code = self.code[run.start:run.start + shape.length]
        constants, which = self.constants_of(shape, run)
        kinds = {run.names.index(i.number): i.signature.takes or i.signature.gives
                 for i in code if GET <= i.opcode <= TEE and i.signature}
        stack = signature_of(code)
        takes = stack.takes + b"".join(kinds[name] for name in shape.reads) + I32 * len(constants)
        own = sorted(kinds.keys() - shape.reads, key=lambda name: (kinds[name], name))
        numbers = {name: i for i, name in enumerate(shape.reads, len(stack.takes))}
        numbers |= {name: i for i, name in enumerate(own, len(takes))}
        moved = {at: [instruction] for at, instruction in enumerate(code, run.start)}
        for at, (opcode, number, _, _) in enumerate(code, run.start):
            if GET <= opcode <= TEE:
                name = run.names.index(number)
                moved[at] = [on_local(opcode, numbers[name], kinds[name])]
            elif at in which:
                read = on_local(GET, len(takes) - len(constants) + which[at], I32)
                rest = number - constants[which[at]]
                if opcode == I32_CONST:
                    moved[at] = [read, integer(rest), ADD] if rest else [read]
                else:
                    moved[self.runs.pointers[at]] += [read, ADD]
                    moved[at] = [with_offset(self.code[at], rest)]
        body = [*(on_local(GET, i, kind) for i, kind in enumerate(each(stack.takes))),
                *(instruction for part in moved.values() for instruction in part),
                *(on_local(GET, numbers[name], kinds[name]) for name in pattern.results), FINISH]
        gives = stack.gives + b"".join(kinds[name] for name in pattern.results)
        return Function(Signature(takes, gives), each(takes) + [kinds[name] for name in own], body)

    def call_for(self, use: Use, call: Instruction, types: list[bytes]) -> list[Instruction]:
        shape, names = use.pattern.shape, use.run.names
        return [*(on_local(GET, names[n], types[names[n]]) for n in shape.reads),
                *map(integer, self.constants_of(shape, use.run)[0]), call,
                *(on_local(SET, names[n], types[names[n]]) for n in use.pattern.results[::-1])]

    def replace(self) -> None:
        calls = {}
        for pattern in self.patterns:
            if sum(use.saving - pattern.price for use in pattern.used) > 0:
                function = self.function_of(pattern)
                number = len(self.module.imports) + len(self.module.functions)
                self.module.functions.append(function)
                call = naming(CALL, number, function.signature)
                calls.update({use.run.start: (use, call) for use in pattern.used})
        at = 0
        for function in self.functions:
            end, function.body = at + len(function.body), []
            while at < end:
                if at in calls:
                    function.body += self.call_for(*calls[at], function.local_types)
                    at += calls[at][0].pattern.shape.length
                else:
                    function.body.append(self.code[at])
                    at += 1


def outline(module: Module, functions: list[Function]) -> None:
    """Shortens these functions of the module, and adds the new ones to it."""
    outliner = Outliner(module, functions)
    for shape, runs in outliner.runs.repeated():
        outliner.propose(shape, runs)
    outliner.choose()
    outliner.replace()
