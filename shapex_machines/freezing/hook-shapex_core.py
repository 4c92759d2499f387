"""Bundles what `Registry.discover()` looks up by name: the stock and the installed plugins."""

from PyInstaller.utils.hooks import collect_entry_point  # type: ignore[import-not-found, import-untyped, unused-ignore]

datas, hiddenimports = collect_entry_point("shapex")
hiddenimports.append("shapex_machines.stock")
