"""Bundles what `Registry.discover()` looks up by name: the stock and the installed plugins."""

from PyInstaller.utils import hooks  # type: ignore[import-not-found, import-untyped, unused-ignore]

datas, plugins = hooks.collect_entry_point("shapex")
# A plugin may import its own modules by name too, so that it starts fast.
hiddenimports = ["shapex_machines.stock"]
for plugin in plugins:
    hiddenimports += hooks.collect_submodules(plugin)
