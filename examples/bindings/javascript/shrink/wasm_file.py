"""Reads and writes a WebAssembly module, as wasm-ld lays it out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from wasm_code import CALL, Instruction, Reader, Signature, decode, leb, read_opcode

MAGIC = b"\0asm\1\0\0\0"
CUSTOM, TYPES, IMPORTS, FUNCTIONS, _, _, GLOBALS, EXPORTS, START, ELEMENTS, CODE = range(11)


@dataclass
class Function:
    signature: Signature
    local_types: list[bytes]  # Its parameters come first.
    body: list[Instruction]
    name: str = ""


def sized(data: bytes) -> bytes:
    return leb(len(data)) + data


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return leb(len(listed)) + b"".join(listed)


def each(types: bytes) -> list[bytes]:
    return [bytes([kind]) for kind in types]


def read_constant(reader: Reader) -> bytes:
    """An expression of one instruction."""
    start = reader.at
    read_opcode(reader)
    reader.take(1)
    return reader.data[start:reader.at]


def read_names(reader: Reader) -> dict[int, str]:
    """The names of functions, if this custom section has them."""
    is_wanted = reader.sized() == b"name"
    while is_wanted and not reader.is_done():
        kind, part = reader.number(), Reader(reader.sized())
        if kind == 1:
            return {part.number(): part.sized().decode() for _ in range(part.number())}
    return {}


class Module:
    """Custom sections are not written back."""

    def __init__(self, data: bytes) -> None:
        reader = Reader(data)
        if reader.take(len(MAGIC)) != MAGIC:
            raise ValueError("it is not WebAssembly")
        self.sections: dict[int, bytes] = {}
        names: dict[int, str] = {}
        while not reader.is_done():
            kind, content = reader.number(), reader.sized()
            if kind == CUSTOM:
                names |= read_names(Reader(content))
            else:
                self.sections[kind] = content
        if START in self.sections or not {TYPES, GLOBALS, CODE} <= self.sections.keys():
            raise ValueError("it is not laid out as wasm-ld does it")
        self.types = [Signature(r.sized(), r.sized()) for r in self.items(TYPES) if r.take(1)]
        self.globals = [r.take(2) + read_constant(r) for r in self.items(GLOBALS)]
        self.imports = [self.read_import(r) for r in self.items(IMPORTS)]
        own = [self.types[r.number()] for r in self.items(FUNCTIONS)]
        self.functions = [self.read_function(Reader(r.sized()), signature, self.imports + own)
                          for r, signature in zip(self.items(CODE), own)]
        for number, function in enumerate(self.functions, len(self.imports)):
            function.name = names.get(number, "")

    def items(self, section: int) -> list[Reader]:
        """One reader, as many times as the section has items."""
        reader = Reader(self.sections.get(section, b"\0"))
        return [reader] * reader.number()

    def read_import(self, reader: Reader) -> Signature:
        name = reader.sized() + b"." + reader.sized()
        if reader.number() != 0:
            raise ValueError(f"it imports {name.decode()}, which is no function")
        return self.types[reader.number()]

    def read_function(self, reader: Reader, signature: Signature,
                      functions: list[Signature]) -> Function:
        local_types = each(signature.takes)
        for _ in range(reader.number()):
            local_types += reader.number() * [reader.take(1)]
        global_types = [item[:1] for item in self.globals]
        return Function(signature, local_types,
                        decode(reader, local_types, global_types, functions))

    def places(self) -> dict[int, int]:
        """New numbers for the functions. The most called come first, and are named in one byte."""
        calls = Counter(i.number for f in self.functions for i in f.body if i.opcode == CALL)
        first = len(self.imports)
        order = sorted(range(first, first + len(self.functions)), key=lambda i: -calls[i])
        return {old: new for new, old in enumerate([*range(first), *order])}

    def write(self) -> bytes:
        places = self.places()
        first = len(self.imports)
        functions = [self.functions[old - first] for old in places if old >= first]
        wanted = Counter(f.signature for f in functions if f.signature not in self.types)
        types = self.types + [signature for signature, _ in wanted.most_common()]
        sections = self.sections | {
            TYPES: vector(b"\x60" + sized(takes) + sized(gives) for takes, gives in types),
            FUNCTIONS: vector(leb(types.index(f.signature)) for f in functions),
            GLOBALS: vector(self.globals),
            EXPORTS: vector(write_export(r, places) for r in self.items(EXPORTS)),
            ELEMENTS: vector(write_element(r, places) for r in self.items(ELEMENTS)),
            CODE: vector(sized(write_function(f, places)) for f in functions),
        }
        return MAGIC + b"".join(leb(kind) + sized(sections[kind]) for kind in self.sections)


def write_export(reader: Reader, places: dict[int, int]) -> bytes:
    name, kind, number = reader.sized(), reader.number(), reader.number()
    return sized(name) + leb(kind) + leb(places[number] if kind == 0 else number)


def write_element(reader: Reader, places: dict[int, int]) -> bytes:
    if reader.number() != 0:
        raise ValueError("it has a table that is not filled at the start")
    offset = read_constant(reader)
    return b"\0" + offset + vector(leb(places[reader.number()]) for _ in range(reader.number()))


def write_function(function: Function, places: dict[int, int]) -> bytes:
    declared = function.local_types[len(function.signature.takes):]
    runs = vector(leb(len(list(run))) + kind for kind, run in groupby(declared))
    return runs + b"".join(bytes([CALL]) + leb(places[i.number]) if i.opcode == CALL else i.code
                           for i in function.body)
