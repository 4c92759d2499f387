"""Python that a visitor might type."""

from textwrap import indent

BODY_LINE = 8


def machine(body, signature="shape: Shape", name="mine", returns="Shape"):
    return f'''from random import Random
from shapex_core import InputError, Machine, Memory, Shape, hookimpl

class Mine(Machine):
    """<b>Mine</b><img src="nowhere.png">"""
    name = "{name}"
    def run(self, {signature}) -> {returns}:
{indent(body, " " * 8)}

@hookimpl
def register_machines():
    return [Mine()]
'''
