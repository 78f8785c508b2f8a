"""Writes the bindings' generated files. With --check, it only fails if one is out of date."""

import argparse
import sys
from pathlib import Path

import csharp
import csharp_containers
import lua
from header import read_header


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_checking = parser.parse_args().check
    bindings = Path(__file__).resolve().parent.parent
    header = read_header(bindings / "c/include/retick/retick.h")
    declarations = csharp.Declarations(header)
    files = {
        "csharp/Retick/Generated/Functions.g.cs": declarations.functions(),
        "csharp/Retick/Generated/PrivateTypes.g.cs": declarations.private_types(),
        "csharp/Retick/Generated/PublicTypes.g.cs": declarations.public_types(),
        "csharp/Retick/Generated/InlineContainers.g.cs": csharp_containers.inline_containers(),
        "lua/retick/declarations.lua": lua.declarations(header),
    }
    for name, text in files.items():
        path = bindings / name
        if not is_checking:
            path.write_text(text)
        elif path.read_text() != text:
            print(f"bindings/{name} is out of date. Run python3 bindings/generator/generate.py", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
