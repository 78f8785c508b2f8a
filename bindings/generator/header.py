"""Reads retick.h, which keeps to a small part of C."""

import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Variable:
    """A field or a parameter. A pointer to a function has the type `function`."""

    type: str
    pointers: int
    name: str
    length: int | None = None
    comment: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    part: str
    comment: str
    fields: list[Variable]

    @property
    def library_name(self) -> str | None:
        """That of the library's own type that it mirrors."""
        found = re.match(r'The type "([\w:]+)"', self.comment)
        return found[1] if found else None


@dataclass(frozen=True)
class Enum:
    name: str
    part: str
    base: str
    values: dict[str, int]

    @property
    def short_names(self) -> dict[str, int]:
        """In lower case, and without the words with which all of them begin."""
        words = [name.lower().split("_") for name in self.values]
        shared = 0
        while all(len(each) > shared + 1 and each[shared] == words[0][shared] for each in words):
            shared += 1
        return {"_".join(each[shared:]): value for each, value in zip(words, self.values.values(), strict=True)}


@dataclass(frozen=True)
class Function:
    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    declarations: list[str] = field(default_factory=list)
    handles: set[str] = field(default_factory=set)
    aliases: dict[str, str] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def read_header(path: Path) -> Header:
    header = Header()
    for name in re.findall(r'#include "(.+)"', path.read_text()):
        text = re.sub(r"^(//(?!/)|#).*", "", (path.parent / name).read_text(), flags=re.M)
        for statement in re.findall(r"(?:///.*|\{(?:///.*|[^}])*\}|[^;])+;(?: *///<.*)?", text):
            _read_statement(header, Path(name).stem, statement)
    return header


def _code(text: str) -> str:
    return " ".join(re.sub(r"///.*", "", text).split())


def _comment(text: str) -> str:
    return " ".join(re.findall(r"///<? (.*)", text))


def _read_variables(header: Header, text: str) -> list[Variable]:
    """Such as `const retick_vec2* from, to[2]`."""
    code = re.sub(r"\bconst\b", "", _code(text)).strip(" ;")
    if function := re.match(r"\w+ \(\*(\w+)\)", code):
        return [Variable("function", 0, function[1])]
    base, _, rest = code.replace("*", " *").partition(" ")
    variables = []
    for name, length in re.findall(r"(\w+)(?:\[(\w+)\])?", rest):
        count = (header.constants.get(length) or int(length)) if length else None
        variables.append(Variable(base, rest.count("*"), name, count, _comment(text)))
    return variables


def _read_statement(header: Header, part: str, statement: str) -> None:
    code = _code(statement)
    previous = header.declarations[-1] if header.declarations else ""
    header.declarations.append(code.removeprefix("RETICK_API "))
    if found := re.fullmatch(r"RETICK_API (.+?)\((.*)\);", code):
        parameters = [each for text in found[2].split(",") for each in _read_variables(header, text)]
        header.functions.append(Function(_read_variables(header, found[1])[0], parameters))
    elif found := re.fullmatch(r"typedef struct (\w+) \w+;", code):
        header.handles.add(found[1])
    elif found := re.match(r"typedef struct (\w+) \{", code):
        before, _, body = statement.partition(found[0])
        lines = re.findall(r"(?:///.*|[^;}])+;(?: *///<.*)?", body[: body.rindex("}")])
        fields = [each for line in lines for each in _read_variables(header, line)]
        header.structs[found[1]] = Struct(found[1], part, _comment(before), fields)
    elif found := re.fullmatch(r"typedef (\w+) (\w+);", code):
        header.aliases[found[2]] = found[1]
    elif found := re.fullmatch(r"enum \{(.*)\};", code):
        values: dict[str, int] = {}
        for name, given in re.findall(r"(\w+)(?: = (-?\d+))?", found[1]):
            values[name] = int(given) if given else list(values.values())[-1] + 1 if values else 0
        header.constants |= values
        # The typedef just before an enum names it.
        if named := re.fullmatch(r"typedef (\w+) (\w+);", previous):
            header.enums[named[2]] = Enum(named[2], part, named[1], values)
    else:
        raise ValueError(f"{part}.h has a declaration that the generator cannot read: {code}")
