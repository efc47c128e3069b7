"""Reads the public headers. They keep to a small part of C; anything else is a fault."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from model import (PRIMITIVES, Alias, Api, Constant, Declaration, Enum, Field, Function, Parameter,
                   Struct, Type)

# While a header is read, "@3@" stands for comment 3, and "@<3@" for one that follows its subject.
MARK = re.compile(r"@(<?)(\d+)@")
DECLARATOR = re.compile(r"(.*?)\b(\w+) ?(?:\[([^\[\]]+)\])?")
OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.LShift: operator.lshift, ast.BitOr: operator.or_, ast.BitAnd: operator.and_,
}


class Unreadable(Exception):
    """A declaration that no binding could be generated from."""


def evaluate(expression: str, known: dict[str, int]) -> int:
    def value(node: ast.expr) -> int:
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            return node.value
        if isinstance(node, ast.Name) and node.id in known:
            return known[node.id]
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return -value(node.operand)
        if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
            return OPERATORS[type(node.op)](value(node.left), value(node.right))
        raise SyntaxError
    try:
        return value(ast.parse(expression.strip(), mode="eval").body)
    except SyntaxError:
        raise Unreadable(f"'{expression.strip()}' is not a plain integer constant") from None


def read_type(text: str) -> Type:
    match = re.fullmatch(r"(const )?(\w+)((?: ?\* ?(?:const ?)?)*)", text.strip())
    if not match:
        raise Unreadable(f"'{text.strip()}' is not a type that the ABI allows")
    return Type(match[2], match[3].count("*"), bool(match[1]), text.strip())


def read_parameters(text: str) -> list[Parameter]:
    parameters = []
    for part in [] if text.strip() == "void" else text.split(","):
        match = DECLARATOR.fullmatch(part.strip())
        if part.strip() == "...":
            raise Unreadable("no function takes varargs")
        if not match or not match[1] or match[3]:
            raise Unreadable(f"'{part.strip()}' is not a type and a name")
        parameters.append(Parameter(match[2], read_type(match[1])))
    return parameters


def split(text: str, separator: str) -> Iterator[str]:
    """Cuts at separators outside braces. A trailing comment goes with what came before it."""
    depth = start = 0
    for match in re.finditer(r"[{}]|" + separator + r"(?: ?@<\d+@)?", text):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if depth == 0 and match[0][0] == separator:
            yield text[start:match.start()] + match[0][1:]
            start = match.end()
    if MARK.sub("", text[start:]).strip():
        yield text[start:]


class Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.api = Api()
        self.faults: list[str] = []
        self.comments: list[str] = []
        self.values: dict[str, int] = {}

    def read(self, header: str) -> None:
        if header in self.api.headers:
            return
        self.api.headers[header] = ""
        text = (self.folder / header).read_text(encoding="utf-8-sig")
        for included in re.findall(r'^#include "(.+)"', text, re.M):
            self.read(included)
        text = re.sub(r"/\*.*?\*/|//[^\n]*", lambda m: self.mark(header, m[0]), text, flags=re.S)
        for macro in re.findall(r"^\s*#\s*define\s+(\w+)", text, re.M):
            if not re.fullmatch(r"KP_API|KINGPIN_\w+_H", macro):
                self.faults.append(f"{header}: {macro}: nothing may exist only as a macro")
        text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.S)
        text = re.sub(r"^\s*#(?:.*\\\n)*.*", "", text, flags=re.M)
        for statement in split(" ".join(text.split()), ";"):
            try:
                self.declare(header, statement)
            except Unreadable as fault:
                name = re.search(r"\bkp_\w+(?=[()]| \{)|\bKP_(?!API)\w+", statement)
                self.faults.append(f"{header}: {name[0] if name else statement}: {fault}")

    def mark(self, header: str, comment: str) -> str:
        if not comment.startswith("/**"):
            return " "
        body = re.sub(r"^[ \t]*\* ?", "", comment[3:-2].removeprefix("<"), flags=re.M)
        text = "\n\n".join(" ".join(part.split()) for part in body.split("\n\n"))
        if text.startswith("\\file"):
            self.api.headers[header] = text.removeprefix("\\file").strip()
            return " "
        self.comments.append(text)
        return f" @{'<' if comment.startswith('/**<') else ''}{len(self.comments) - 1}@ "

    def commented(self, text: str) -> tuple[str, str]:
        """The code of a declaration, and its comment."""
        comment = " ".join(self.comments[int(match[2])] for match in MARK.finditer(text))
        return " ".join(MARK.sub("", text).split()), comment

    def declare(self, header: str, statement: str) -> None:
        parts = re.fullmatch(r"([^{]*)\{(.*)\}(.*)", statement)
        code, comment = self.commented(parts[1] + "{}" + parts[3] if parts else statement)
        body, api = parts[2] if parts else "", self.api
        if code == "enum {}":
            api.enums.append(Enum(header, comment, self.read_constants(body)))
        elif match := re.fullmatch(r"typedef struct (\w+) \{\} \1", code):
            struct = Struct(match[1], header, comment, list(self.read_fields(body)))
            self.lay_out(struct)
            api.structs.append(struct)
        elif match := re.fullmatch(r"typedef struct (\w+) \1", code):
            if all(opaque.name != match[1] for opaque in api.opaques):
                api.opaques.append(Declaration(match[1], header, comment))
        elif match := re.fullmatch(r"typedef (.+?)\(\*(\w+)\)\((.*)\)", code):
            api.callbacks.append(
                Function(match[2], header, comment, read_type(match[1]), read_parameters(match[3])))
        elif match := re.fullmatch(r"typedef (\w+) (\w+)", code):
            api.aliases.append(Alias(match[2], header, comment, read_type(match[1])))
        elif match := re.fullmatch(r"KP_API (.+?)\b(\w+)\((.*)\)", code):
            api.functions.append(
                Function(match[2], header, comment, read_type(match[1]), read_parameters(match[3])))
        else:
            raise Unreadable("a header holds only nameless enums, typedefs and KP_API functions")

    def read_constants(self, body: str) -> list[Constant]:
        constants = []
        for item in split(body, ","):
            code, comment = self.commented(item)
            name, equals, expression = (part.strip() for part in code.partition("="))
            if not equals:
                raise Unreadable(f"{name} needs a value of its own, which no insertion can move")
            self.values[name] = evaluate(expression, self.values)
            constants.append(Constant(name, self.values[name], comment))
        return constants

    def read_fields(self, body: str) -> Iterator[Field]:
        for item in split(body, ";"):
            code, comment = self.commented(item)
            if re.search(r"[:{]|\b(union|enum)\b", code):
                raise Unreadable(f"'{code}': no field is a bit-field, union or enum")
            spelling = ""
            for declarator in code.split(","):
                match = DECLARATOR.fullmatch(declarator.strip())
                if not match:
                    raise Unreadable(f"'{code}' is not a value or an array of one dimension")
                spelling = match[1] or spelling
                length = evaluate(match[3], self.values) if match[3] else 0
                yield Field(match[2], read_type(spelling), length, comment)

    def lay_out(self, struct: Struct) -> None:
        for field in struct.fields:
            primitive = self.api.primitive(field.type.name)
            inner = self.api.struct(field.type.name)
            if primitive and not field.type.pointers:
                size = alignment = PRIMITIVES[primitive]
            elif inner and not field.type.pointers:
                size, alignment = inner.size, inner.alignment
            else:
                raise Unreadable(f"{field.name} is a '{field.type.c}'; a field must be a number "
                                 "of fixed width, or a struct")
            field.offset = struct.size + -struct.size % alignment
            field.size = size * max(field.length, 1)
            struct.size = field.offset + field.size
            struct.alignment = max(struct.alignment, alignment)
        struct.size += -struct.size % struct.alignment
        struct.grows = bool(struct.fields) and struct.fields[0].name == "size"


def read_headers(folder: Path) -> tuple[Api, list[str]]:
    """The API that kingpin.h in `folder` declares, and what of it could not be read."""
    reader = Reader(folder)
    reader.read("kingpin.h")
    for path in sorted(folder.glob("*.h")):
        if path.name not in reader.api.headers:
            reader.faults.append(f"{path.name}: kingpin.h does not include it")
            reader.read(path.name)
    functions = {function.name for function in reader.api.functions}
    for struct in reader.api.structs:
        struct.init = struct.name + "_init" if struct.name + "_init" in functions else ""
    return reader.api, reader.faults
