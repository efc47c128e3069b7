"""Writes the JavaScript binding: a module with JSDoc types, over javascript/marshal.js."""

import json
import textwrap
from collections.abc import Iterator

from model import Api, Field, Function, Parameter, Struct, Type

TOP = """\
// Kingpin for JavaScript. Generated from kingpin.json by generator/bind.py.
//
// Names lose their kp_. A struct is a plain object, and fields that are left out have their
// defaults. A call that fails throws KingpinError. A last `out` that is one value is returned.
// Any other pointer takes an object, an array, a typed array of the same bytes, or null; what C
// writes there is copied back. Allocators are left out: the module's own is used.
import { call, describe } from './marshal.js';

export { KingpinError, load, offsetOf, sizeOf } from './marshal.js';
"""
RESERVED = {"arguments", "call", "default", "function", "in", "new", "package"}


def class_name(name: str) -> str:
    return name.removeprefix("kp_").title().replace("_", "")


def function_name(name: str) -> str:
    title = class_name(name)
    return title[0].lower() + title[1:]


def documented(comment: str, tags: list[str]) -> str:
    lines = textwrap.wrap(" ".join(comment.split()), 96) + tags
    return "\n/**\n" + "".join(f" * {line}\n" for line in lines) + " */"


class JavaScriptWriter:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.addresses = {item.name for item in [*api.opaques, *api.callbacks]}
        self.handles = {a.name for a in api.aliases if api.primitive(a.name) == "uint64_t"}

    def pointers(self, kind: Type) -> int:
        """An opaque pointer is a value."""
        return max(kind.pointers - (kind.name in self.addresses), 0)

    def stored(self, kind: Type) -> str:
        """The name that marshal.js knows a type by."""
        if kind.name in self.addresses:
            return "uint32_t"
        if kind.name == "void":
            return "uint8_t"
        if kind.name == "char" and kind.pointers > 1:
            return "text"
        if kind.name in self.handles:
            return "handle"
        return self.api.primitive(kind.name) or class_name(kind.name)

    def value(self, kind: Type) -> str:
        stored = self.stored(kind)
        if self.api.struct(kind.name):
            return stored
        if stored in ("char", "text"):
            return "string"
        return "bigint" if stored.endswith("64_t") else "number"

    def annotation(self, field: Field) -> str:
        listed = field.length and field.type.name != "char"
        return self.value(field.type) + ("[]" if listed else "")

    def argument(self, kind: Type) -> str:
        value = self.value(kind)
        if not self.pointers(kind):
            return "number | bigint" if value == "bigint" else value
        if value == "string":
            return "string | " * kind.const + "Uint8Array | null"
        if self.api.struct(kind.name):
            return f"Partial<{value}> | Partial<{value}>[] | ArrayBufferView | null"
        return f"{value}[] | ArrayBufferView | null"

    def is_returned(self, parameters: list[Parameter]) -> bool:
        """Beside a count, `out` is an array, unless it is the thing that the call creates."""
        if not parameters or parameters[-1].name != "out" or parameters[-1].type.name == "void":
            return False
        name = parameters[-1].type.name
        counted = any(parameter.name.endswith("count") for parameter in parameters)
        return not counted or name in self.handles or name in self.addresses

    def struct(self, struct: Struct) -> Iterator[str]:
        name = class_name(struct.name)
        tags = [f"@property {{{self.annotation(f)}}} {f.name} {' '.join(f.comment.split())}".strip()
                for f in struct.fields]
        yield documented(struct.comment, [f"@typedef {{object}} {name}", *tags])
        fields = [[f.name, self.stored(f.type), f.offset, f.length] for f in struct.fields]
        yield f"describe('{name}', {struct.size}, '{struct.init}', {json.dumps(fields)});"

    def function(self, function: Function) -> Iterator[str]:
        throws = function.returns.c == "kp_result"
        parameters = function.parameters[:-1 if throws else None]
        result = "void" if throws or function.returns.c == "void" else self.value(function.returns)
        returns = "result" if throws else "text" if result == "string" else "value"
        last = []
        if self.is_returned(parameters):
            out = parameters.pop().type
            result = self.value(out)
            last = [f"['return', '{self.stored(out)}', null]"]
        allocates = any(parameter.type.name == "kp_allocator" for parameter in parameters)
        names, tags, passed = [], [], []
        for parameter in parameters:
            kind = parameter.type
            if allocates and (kind.name == "kp_allocator" or parameter.name == "context"):
                passed.append("['value', 'uint32_t', 0]")
                continue
            name = function_name(parameter.name) + "_" * (parameter.name in RESERVED)
            way = "value" if not self.pointers(kind) else "in" if kind.const else "both"
            names.append(name)
            tags.append(f"@param {{{self.argument(kind)}}} {name}")
            passed.append(f"['{way}', '{self.stored(kind)}', {name}]")
        yield documented(function.comment, [*tags, f"@returns {{{result}}}"])
        yield f"export function {function_name(function.name)}({', '.join(names)}) {{"
        yield f"  return call('{function.name}', '{returns}', [{', '.join(passed + last)}]);\n}}"

    def lines(self) -> Iterator[str]:
        yield TOP
        for constant in self.api.constants():
            if constant.comment:
                yield f"/** {' '.join(constant.comment.split())} */"
            yield f"export const {constant.name.removeprefix('KP_')} = {constant.value};"
        for struct in self.api.structs:
            yield from self.struct(struct)
        for function in self.api.functions:
            yield from self.function(function)


def write_javascript(api: Api) -> str:
    return "\n".join(JavaScriptWriter(api).lines()) + "\n"
