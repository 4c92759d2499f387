"""Imports run one way, and plugins keep to the public API."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib import import_module

import pytest

from tests.support import ROOT

PACKAGES = [ROOT / "shapex_core", ROOT / "shapex_machines", *sorted(ROOT.glob("plugins/shapex_*/"))]
PACKAGES = [package for package in PACKAGES if (package / "__init__.py").exists()]
ALSO_MAY_IMPORT = {
    "shapex_core": {"pluggy"},
    "shapex_shapez1": {"shapex_machines"},
    "shapex_draw": {"shapex_machines", "resvg_py"},
    "shapex_bridge": {"shapex_solver", "shapex_draw", "websockets"},
}
each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def imports(node):
    """Yield (module, name) for all that is imported at run time."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, None) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((node.module, alias.name) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def modules(package):
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): (ast.parse(path.read_text(encoding="utf-8")))
        for path in package.rglob("*.py")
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
                    assert module == top, f"{importer} reaches into {module}"
                    assert name in import_module(top).__all__


@each_package
def test_no_module_imports_in_a_circle(package):
    trees = modules(package)
    graph = {
        importer: {
            f"{module}.{name}" if f"{module}.{name}" in trees else module
            for module, name in imports(tree)
        }
        for importer, tree in trees.items()
    }
    assert set(trees) <= set(TopologicalSorter(graph).static_order())


@pytest.mark.parametrize("module", ["shapex_core.vm.vm", "shapex_core.vm.processor"])
def test_the_vm_knows_no_shape(module):
    imported = {each for each, _ in imports(modules(ROOT / "shapex_core")[module])}
    assert not imported & {
        "shapex_core.shape",
        "shapex_core.layer",
        "shapex_core.machine.builtin_types",
    }
