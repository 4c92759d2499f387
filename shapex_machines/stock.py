"""The stock plugins as a list, imported plainly so that freezers such as PyInstaller find them."""

import shapex_machines
from shapex_machines import cutter, painter, rotator, stacker

__all__ = ["STOCK"]

STOCK = (shapex_machines, cutter, rotator, stacker, painter)
