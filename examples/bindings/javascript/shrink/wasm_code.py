"""WebAssembly's instructions: how long each is, and what it takes from the stack and leaves."""

from typing import NamedTuple

I32, I64, F32, F64, V128 = b"\x7f", b"\x7e", b"\x7d", b"\x7c", b"\x7b"
BLOCK, LOOP, IF, ELSE, END, BR, BR_IF, BR_TABLE, RETURN = 2, 3, 4, 5, 11, 12, 13, 14, 15
UNREACHABLE, CALL, CALL_INDIRECT, SELECT = 0, 0x10, 0x11, 0x1B
GET, SET, TEE, GLOBAL_GET, GLOBAL_SET = range(0x20, 0x25)
I32_CONST, I64_CONST, F32_CONST, F64_CONST = range(0x41, 0x45)
BULK, SIMD = 0xFC00, 0xFD00  # The prefixes, to which the rest of an opcode is added.
V128_CONST = SIMD + 0x0C
I32_ADD, I32_SUB = 0x6A, 0x6B


class Signature(NamedTuple):
    """A byte for each type, as in the file."""
    takes: bytes
    gives: bytes


class Instruction(NamedTuple):
    opcode: int
    number: int  # The local, global or function that it names, its offset, or its i32 constant.
    code: bytes
    signature: Signature | None  # None if it cannot be moved to another function.


def leb(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + leb(number >> 7)


def signed_leb(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed_leb(number >> 7)


def naming(opcode: int, number: int, signature: Signature) -> Instruction:
    return Instruction(opcode, number, bytes([opcode]) + leb(number), signature)


def on_local(opcode: int, number: int, kind: bytes) -> Instruction:
    return naming(opcode, number, Signature(kind * (opcode != GET), kind * (opcode != SET)))


def integer(number: int) -> Instruction:
    return Instruction(I32_CONST, number, bytes([I32_CONST]) + signed_leb(number),
                       Signature(b"", I32))


def is_access(opcode: int) -> bool:
    """Whether it is a load or store that has nothing but an alignment and an offset."""
    return 0x28 <= opcode <= 0x3E or SIMD <= opcode <= SIMD + 0x0B or opcode - SIMD in (0x5C, 0x5D)


def with_offset(access: Instruction, offset: int) -> Instruction:
    """It promises no alignment. That is only a hint, and would set equal runs apart."""
    code = access.code[:2 if access.opcode >= SIMD else 1] + b"\0" + leb(offset)
    return Instruction(access.opcode, offset, code, access.signature)


ADD = Instruction(I32_ADD, 0, bytes([I32_ADD]), Signature(I32 + I32, I32))
FINISH = Instruction(END, 0, bytes([END]), None)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, size: int) -> bytes:
        if self.at + size > len(self.data):
            raise ValueError("it is cut short")
        self.at += size
        return self.data[self.at - size:self.at]

    def number(self) -> int:
        byte = self.take(1)[0]
        return byte if byte < 0x80 else byte & 0x7F | self.number() << 7

    def signed(self) -> int:
        byte = self.take(1)[0]
        return byte - 2 * (byte & 0x40) if byte < 0x80 else byte & 0x7F | self.signed() << 7

    def sized(self) -> bytes:
        return self.take(self.number())

    def is_done(self) -> bool:
        return self.at == len(self.data)


def table_of(prefix: int, text: str) -> dict[int, Signature]:
    """Each word is an opcode or a range of them, in hexadecimal, and then `:takes>gives`."""
    letters = bytes.maketrans(b"iIfFv", I32 + I64 + F32 + F64 + V128)
    table = {}
    for word in text.split():
        opcodes, types = word.split(":")
        first, _, last = opcodes.partition("-")
        for opcode in range(int(first, 16), int(last or first, 16) + 1):
            table[prefix + opcode] = Signature(*types.encode().translate(letters).split(b">"))
    return table


# An instruction that is missing here stays where it is.
SIGNATURES = table_of(0, """
    28:i>i 29:i>I 2a:i>f 2b:i>F 2c-2f:i>i 30-35:i>I 36:ii> 37:iI> 38:if> 39:iF> 3a-3b:ii> 3c-3e:iI>
    41:>i 42:>I 43:>f 44:>F 45:i>i 46-4f:ii>i 50:I>i 51-5a:II>i 5b-60:ff>i 61-66:FF>i 67-69:i>i
    6a-78:ii>i 79-7b:I>I 7c-8a:II>I 8b-91:f>f 92-98:ff>f 99-9f:F>F a0-a6:FF>F a7:I>i ac-ad:i>I
    b2-b3:i>f b4-b5:I>f b6:F>f b7-b8:i>F b9-ba:I>F bb:f>F bc:f>i bd:F>I be:i>f bf:I>F c0-c1:i>i
""") | table_of(BULK, """
    00-01:f>i 02-03:F>i 04-05:f>I 06-07:F>I 0a-0b:iii>
""") | table_of(SIMD, """
    00-0a:i>v 0b:iv> 0c:>v 0d:vv>v 11:i>v 13:f>v 1b:v>i 1c:vi>v 1f:v>f 20:vf>v 41-46:vv>v 4d:v>v
    4e-51:vv>v 52:vvv>v 5c-5d:i>v a4:v>i e0-e1:v>v e3:v>v e4-eb:vv>v
""")


def skip_simd_operands(reader: Reader, opcode: int) -> None:
    if 0x54 <= opcode <= 0x5B:
        reader.number()
        reader.number()
    if opcode in (0x0C, 0x0D):
        reader.take(16)
    if 0x15 <= opcode <= 0x22 or 0x54 <= opcode <= 0x5B:
        reader.take(1)


def read_opcode(reader: Reader) -> tuple[int, int]:
    """Reads an instruction. Returns its opcode and its last operand."""
    opcode = reader.take(1)[0]
    numbers = 0
    if opcode << 8 in (BULK, SIMD):
        opcode = (opcode << 8) + reader.number()
    if opcode == I32_CONST:
        return opcode, reader.signed()
    if is_access(opcode) or opcode in (CALL_INDIRECT, BULK + 0x0A):
        numbers = 2
    elif opcode >= SIMD:
        skip_simd_operands(reader, opcode - SIMD)
    elif opcode in (F32_CONST, F64_CONST):
        reader.take(4 if opcode == F32_CONST else 8)
    elif opcode == BR_TABLE:
        numbers = reader.number() + 1
    elif (GET <= opcode <= GLOBAL_SET or 0x3F <= opcode <= I64_CONST or
          opcode in (BLOCK, LOOP, IF, BR, BR_IF, CALL, BULK + 0x0B)):
        numbers = 1
    elif not (0x45 <= opcode <= 0xC4 or BULK <= opcode <= BULK + 7 or
              opcode in (UNREACHABLE, 1, ELSE, END, RETURN, 0x1A, SELECT)):
        raise ValueError(f"it has the unknown opcode {opcode:#x}")
    return opcode, [0, *(reader.number() for _ in range(numbers))][-1]


def decode(reader: Reader, local_types: list[bytes], global_types: list[bytes],
           functions: list[Signature]) -> list[Instruction]:
    """Reads the rest of a function."""
    body = []
    stack = b""  # As much of its top as is known, which tells what a `select` chooses from.
    while not reader.is_done():
        start = reader.at
        opcode, number = read_opcode(reader)
        signature = SIGNATURES.get(opcode)
        if GET <= opcode <= TEE:
            signature = on_local(opcode, number, local_types[number]).signature
        elif opcode in (GLOBAL_GET, GLOBAL_SET):
            kind = global_types[number]
            signature = Signature(b"", kind) if opcode == GLOBAL_GET else Signature(kind, b"")
        elif opcode == CALL:
            signature = functions[number]
        elif opcode == SELECT and len(stack) >= 2:
            signature = Signature(stack[-2:-1] * 2 + I32, stack[-2:-1])
        stack = after(stack, signature) if signature else b""
        instruction = Instruction(opcode, number, reader.data[start:reader.at], signature)
        body.append(with_offset(instruction, number) if is_access(opcode) else instruction)
    return body


def after(stack: bytes, signature: Signature) -> bytes:
    return stack[:max(len(stack) - len(signature.takes), 0)] + signature.gives


def signature_of(run: list[Instruction]) -> Signature:
    takes = stack = b""
    for instruction in run:
        assert instruction.signature
        takes = instruction.signature.takes[:-len(stack) or None] + takes
        stack = after(stack, instruction.signature)
    return Signature(takes, stack)


def depths_of(branch: Instruction) -> list[int]:
    reader = Reader(branch.code[1:])
    return [reader.number() for _ in range(reader.number() + 1 if branch.opcode == BR_TABLE else 1)]


def live_locals(body: list[Instruction]) -> list[int]:
    """For each instruction, a bit for each local whose value after it may yet be read."""
    openers, starts = {}, [-1]
    for at, instruction in enumerate(body):
        if BLOCK <= instruction.opcode <= IF:
            starts.append(at)
        elif instruction.opcode == END:
            openers[at] = starts.pop()
    heads = {at: 0 for at, instruction in enumerate(body) if instruction.opcode == LOOP}
    while True:
        known = dict(heads)
        result = sweep_backward(body, openers, heads)
        if heads == known:
            return result


def sweep_backward(body: list[Instruction], openers: dict[int, int],
                   heads: dict[int, int]) -> list[int]:
    """One pass of live_locals(), which adds to what is live at the head of each loop."""
    result = [0] * len(body)
    live = 0
    labels: list[int] = []  # For each open block, what is live where a branch to it goes,
    others: list[int] = []  # and where its `if` goes when the condition is false.
    for at in reversed(range(len(body))):
        opcode, number, _, _ = body[at]
        result[at] = live
        if opcode == GET:
            live |= 1 << number
        elif opcode in (SET, TEE):
            live &= ~(1 << number)
        elif opcode == END:
            labels.append(heads.get(openers[at], live))
            others.append(live)
        elif opcode == ELSE:
            live, others[-1] = others[-1], live
        elif BLOCK <= opcode <= IF:
            live |= others[-1] if opcode == IF else 0
            if opcode == LOOP:
                heads[at] = live
            del labels[-1], others[-1]
        elif opcode in (BR, BR_IF, BR_TABLE):
            live = live if opcode == BR_IF else 0
            for depth in depths_of(body[at]):
                live |= labels[-1 - depth]
        elif opcode in (RETURN, UNREACHABLE):
            live = 0
    return result
