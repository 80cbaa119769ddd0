"""Takes a source and a folder, and lists the folder's files that have the name
of a module that the source imports, itself or through the library.

It must run outside that folder, so that it imports none of those files.
"""
import sys

# Python loads these before it looks beside a source, so no file hides them.
PRELOADED = set(sys.modules)


def imports_of(source: str) -> "list[str]":
    import ast

    with open(source, "rb") as file:
        tree = ast.parse(file.read())
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return names


def loaded_by(names: "list[str]") -> "set[str]":
    # Forgets the modules that only this script needed.
    for name in set(sys.modules) - PRELOADED:
        del sys.modules[name]
    for name in names:
        try:
            __import__(name)
        except ImportError:
            pass
    return set(sys.modules) - PRELOADED - set(sys.builtin_module_names)


def main(source: str, folder: str) -> None:
    import os

    for name in sorted(loaded_by(imports_of(source))):
        loaded = getattr(sys.modules[name], "__file__", None) or ""
        for file in [name + ".py", os.path.join(name, "__init__.py")]:
            path = os.path.join(folder, file)
            if os.path.isfile(path) and path != os.path.realpath(loaded):
                print("hides", file)


main(*sys.argv[1:])
