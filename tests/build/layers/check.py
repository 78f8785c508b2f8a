"""Checks that folders include only downwards, and that a public header reaches each installed one.

Usage: python3 check.py [FOLDER], where the folder is by default the top of this source tree.
"""

import os
import re
import sys
from pathlib import Path, PurePosixPath

# For each folder, its subfolders from the top down. A subfolder may include itself and those on later rows, but not
# another on its own row. Files that lie directly in the folder are above all its subfolders.
ORDER = {
    ".": [
        ["tests"],
        ["demo"],
        ["bindings", "tools"],
        ["navigation"],
        ["physics"],
        ["net", "content"],
        ["snapshot"],
        ["core"],
    ],
    "core": [["src", "tbb"], ["internal"], ["include"]],
    "snapshot": [["src"], ["internal"], ["include"]],
    "content": [["src"], ["include"]],
    "content/src": [["tiled"], ["prefabs"], ["values"], ["text"]],
    "navigation": [["src"], ["include"]],
    "navigation/src": [["agents"], ["world"], ["search"], ["grid"]],
    "physics": [["src"], ["include"]],
    "physics/src": [["step", "character"], ["space", "solver"], ["terrain"], ["geometry"]],
    "net": [["src", "transports"], ["internal"], ["include"]],
    "net/src": [["session"], ["host", "client"], ["match"], ["connection"], ["protocol"], ["rollback"]],
    "net/transports": [["webrtc"], ["enet", "simulated"], ["encryption"]],
    "tools": [["imgui", "inspect", "rooms"]],
}

SOURCE_SUFFIXES = (".c", ".cpp", ".h", ".hpp")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def find_sources(root):
    for folder, subfolders, names in os.walk(root):
        is_top = Path(folder) == root
        subfolders[:] = [name for name in subfolders if not (is_top and name.startswith((".", "build")))]
        for name in names:
            if name.endswith(SOURCE_SUFFIXES):
                yield PurePosixPath(Path(folder, name).relative_to(root))


def resolve(name, includer, sources):
    """The nearest file of that name in a folder around the includer, or else every file whose path ends with it."""
    for folder in includer.parents:
        path = PurePosixPath(os.path.normpath(folder / name))
        if path in sources:
            return [path]
    return sorted(path for path in sources if str(path).endswith("/" + name))


def read_includes(root):
    """Maps each source file to the line number and the path of each file of this tree that it includes."""
    sources = set(find_sources(root))
    includes = {source: [] for source in sorted(sources)}
    for source, found in includes.items():
        for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), start=1):
            if match := INCLUDE.match(line):
                found += [(number, target) for target in resolve(match[1], source, sources)]
    return includes


def row_of(folder):
    """The folder's row in its parent's order, or None if it has none."""
    rows = ORDER.get(str(folder.parent), [])
    return next((number for number, row in enumerate(rows) if folder.name in row), None)


def unknown_folders(includes):
    folders = {folder for source in includes for folder in source.parents if folder.name}
    for folder in sorted(folders):
        if str(folder.parent) in ORDER and row_of(folder) is None:
            yield f"{folder}: this folder has no place in ORDER, in tests/build/layers/check.py"


def branches(source, target):
    """The two files or folders, in one parent, at which the paths part."""
    parent = PurePosixPath(os.path.commonpath([source.parent, target.parent]))
    return [parent / path.relative_to(parent).parts[0] for path in (source, target)]


def upward_includes(includes):
    for source, found in includes.items():
        for number, target in found:
            own, other = branches(source, target)
            if row_of(own) is None:
                continue
            if other == target or (row_of(other) is not None and row_of(other) <= row_of(own)):
                yield f"{source}:{number}: includes {target}, but {other} is not below {own}"


def unreachable_headers(includes):
    installed = [source for source in includes if "include" in source.parts]
    reached = set()
    waiting = [header for header in installed if "detail" not in header.parts]
    while waiting:
        header = waiting.pop()
        if header not in reached:
            reached.add(header)
            waiting += [target for _, target in includes[header]]
    for header in installed:
        if header not in reached:
            yield f"{header}: it is installed, but no public header reaches it. Move it to internal/"


def main():
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[3]
    includes = read_includes(root)
    if not includes:
        sys.exit(f"{root}: there is no source file here")
    faults = [*unknown_folders(includes), *upward_includes(includes), *unreachable_headers(includes)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(includes)} source files include only downwards")


if __name__ == "__main__":
    main()
