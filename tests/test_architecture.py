"""Imports run one way, those for type checking included, and plugins keep to the public API."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib import import_module

import pytest

from tests.support import ROOT

PACKAGES = [ROOT / "shapex_core", ROOT / "shapex_machines", *sorted(ROOT.glob("plugins/shapex_*/"))]
PACKAGES = [package for package in PACKAGES if (package / "__init__.py").exists()]
TEST_KIT = "shapex_core.testing"
ALSO_MAY_IMPORT = {
    "shapex_core": {"pluggy"},
    "shapex_machines": {"PyInstaller"},
    "shapex_blueprint": {
        "shapex_bridge",
        "shapex_draw",
        "shapex_mod",
        "shapex_plan",
        "shapex_solver",
    },
    "shapex_bridge": {"websockets"},
    "shapex_draw": {"shapex_machines", "shapex_bridge", "resvg_py"},
    "shapex_compare": {"shapex_cube", "shapex_scan"},
    "shapex_mod": {"shapex_draw", "shapex_machines", "shapex_solver"},
    "shapex_plan": {"shapex_bridge", "shapex_draw", "shapex_solver"},
    "shapex_playground": {
        "shapex_blueprint",
        "shapex_bridge",
        "shapex_draw",
        "shapex_mod",
        "shapex_plan",
        "shapex_solver",
    },
    "shapex_shapez1": {"shapex_machines"},
    "shapex_solver": {"shapex_bridge", "shapex_machines", "shapex_shapez1", "shapex_shapez2"},
}
# From the top down. A module may import its own part, and the parts on the lines below its own.
CORE_LAYERS = [
    ["__init__", "__main__"],
    ["cli"],
    ["testing"],
    ["vm", "formats"],
    ["registry"],
    ["hookspecs"],
    ["machine"],
    ["rules", "constraint"],
    ["shape", "program"],
    ["layer"],
    ["extension", "converters", "files"],
    ["errors", "version", "collector"],
]
each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def imports(tree):
    """Yield (module, name) for every import, wherever it stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


def modules(package):
    paths = {
        path: path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py")
    }
    return {
        ".".join(name.parts).removesuffix(".__init__"): ast.parse(path.read_text(encoding="utf-8"))
        for path, name in paths.items()
    }


def graph(*packages):
    trees = {name: tree for package in packages for name, tree in modules(package).items()}
    return {
        importer: {
            f"{module}.{name}" if f"{module}.{name}" in trees else module
            for module, name in imports(tree)
        }
        for importer, tree in trees.items()
    }


@each_package
def test_a_package_imports_only_what_it_may(package):
    allowed = {"attrs", "shapex_core", *ALSO_MAY_IMPORT.get(package.name, ())}
    for importer, tree in modules(package).items():
        for module, name in imports(tree):
            top = module.partition(".")[0]
            if top != package.name and top not in sys.stdlib_module_names:
                assert top in allowed, f"{importer} imports {module}"
                if top.startswith("shapex_"):
                    assert module in (top, TEST_KIT), f"{importer} reaches into {module}"
                    assert name in [*import_module(module).__all__, "__version__"]


def test_no_module_imports_in_a_circle():
    edges = graph(*PACKAGES)
    assert set(edges) <= set(TopologicalSorter(edges).static_order())


def test_no_package_imports_in_a_circle():
    edges = {name: allowed - {name} for name, allowed in ALSO_MAY_IMPORT.items()}
    assert set(edges) <= set(TopologicalSorter(edges).static_order())


def test_the_core_imports_downward_only():
    depth = {part: level for level, parts in enumerate(CORE_LAYERS) for part in parts}

    def part(module):
        return f"{module}.__init__".split(".")[1]

    for importer, imported in graph(ROOT / "shapex_core").items():
        for module in imported:
            if module.startswith("shapex_core") and part(module) != part(importer):
                assert depth[part(module)] > depth[part(importer)], f"{importer} imports {module}"


def test_the_vm_knows_no_shape():
    edges = graph(ROOT / "shapex_core")
    imported = set().union(*(edges[each] for each in edges if each.startswith("shapex_core.vm")))
    assert "shapex_core.program" in imported
    assert not imported & {f"shapex_core.{m}" for m in ("shape", "layer", "machine.builtin_types")}
