#!/usr/bin/env python3
"""Makes a WebAssembly module smaller, in ways that clang and wasm-opt do not know."""

import argparse
import gc
import re
from collections import Counter
from pathlib import Path

from outline import outline
from wasm_code import (BLOCK, END, F32_CONST, F64_CONST, FINISH, GET, GLOBAL_GET, GLOBAL_SET, I32,
                       I32_CONST, I32_SUB, I64_CONST, IF, LOOP, SET, TEE, V128_CONST, Instruction,
                       Signature, naming)
from wasm_file import Function, Module

STACK_POINTER = 0  # The first global.
LONG_CONSTANTS = {I64_CONST, F32_CONST, F64_CONST, V128_CONST}
PROLOGUE = [GLOBAL_GET, I32_CONST, I32_SUB, TEE, GLOBAL_SET]


def substitute(module: Module, new: dict[Instruction, Instruction]) -> None:
    for function in module.functions:
        function.body = [new.get(instruction, instruction) for instruction in function.body]


def pool_constants(module: Module, opcodes: set[int]) -> dict[Instruction, Instruction]:
    """Long constants that occur often become immutable globals. Returns what these stand for."""
    counts = Counter(i for f in module.functions for i in f.body if i.opcode in opcodes)
    pooled = {}
    # The first globals are read in two bytes, and the others in three.
    for constant in sorted(counts, key=lambda i: -counts[i] * (len(i.code) > 2)):
        assert constant.signature
        read = naming(GLOBAL_GET, len(module.globals), constant.signature)
        definition = constant.signature.gives + b"\0" + constant.code + FINISH.code
        if counts[constant] * (len(constant.code) - len(read.code)) > len(definition):
            module.globals.append(definition)
            pooled[constant] = read
    substitute(module, pooled)
    return {read: constant for constant, read in pooled.items()}


def share_frame(function: Function) -> None:
    """Reads the stack pointer in place of the local that holds a copy, which no call need then
    pass. The two are equal until either is set, or until a loop starts in which one is."""
    body, first = function.body, len(PROLOGUE)
    if [i.opcode for i in body[:first]] != PROLOGUE or body[first - 1].number != STACK_POINTER:
        return
    frame = body[PROLOGUE.index(TEE)].number
    opened: list[int] = []
    at = first
    while at < len(body) - 1 and body[at][:2] not in (
            (SET, frame), (TEE, frame), (GLOBAL_SET, STACK_POINTER)):
        if BLOCK <= body[at].opcode <= IF:
            opened.append(at)
        elif body[at].opcode == END:
            opened.pop()
        at += 1
    end = min([at, *(start for start in opened if body[start].opcode == LOOP)])
    read = naming(GLOBAL_GET, STACK_POINTER, Signature(b"", I32))
    body[first:end] = [read if i[:2] == (GET, frame) else i for i in body[first:end]]


def shrink(data: bytes, hot: str) -> bytes:
    module = Module(data)
    # Pooled for now, so that outlining counts constants at the size that they could have.
    global_count = len(module.globals)
    constants = pool_constants(module, LONG_CONSTANTS)
    cold = [f for f in module.functions if not (f.name and re.fullmatch(hot, f.name))]
    for function in cold:
        share_frame(function)
    outline(module, cold)
    substitute(module, constants)
    del module.globals[global_count:]
    pool_constants(module, LONG_CONSTANTS | {I32_CONST})
    return module.write()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="as wasm-ld or wasm-opt wrote it")
    parser.add_argument("-o", dest="output", type=Path, required=True)
    parser.add_argument("--hot", default="", metavar="REGEX",
                        help="functions that must not be slowed by more calls")
    arguments = parser.parse_args()
    gc.disable()  # It would spend half of the time on objects that all stay.
    try:
        arguments.output.write_bytes(shrink(arguments.module.read_bytes(), arguments.hot))
    except (OSError, ValueError, re.error) as error:
        parser.exit(2, f"error: cannot shrink {arguments.module}: {error}\n")


if __name__ == "__main__":
    main()
