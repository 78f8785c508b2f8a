"""The header as LuaJIT reads it, and the names of its enumerations."""

import re

from header import Header


def declarations(header: Header) -> str:
    lines = []
    for line in header.declarations:
        # LuaJIT compiles no call that passes a struct. native.lua says what an entity is passed as.
        is_function = not line.startswith(("typedef", "enum"))
        lines.append(re.sub(r"\bretick_entity (?=\w+[,)])", "retick_entity_argument ", line) if is_function else line)
        if line.endswith("} retick_entity;"):
            lines.append("typedef ENTITY_ARGUMENT retick_entity_argument;")
    enums = [
        f"{name.removeprefix('retick_')} = {{ "
        + ", ".join(f'[{value}] = "{short}"' for short, value in enum.short_names.items())
        + " },"
        for name, enum in header.enums.items()
    ]
    types = [f'"{struct.library_name}",' for struct in header.structs.values() if struct.library_name]
    return "\n".join(
        ["-- Made from retick.h by bindings/generator.", "return {", "c = [[", *lines, "]],"]
        + ["enums = {", *enums, "},", "library_types = {", *types, "},", "}", ""]
    )
