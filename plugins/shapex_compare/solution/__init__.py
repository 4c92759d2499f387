"""Runs a contestant's program, and ends all that it started."""

from shapex_compare.solution.command_line import CannotStartError
from shapex_compare.solution.runner import Fault, Run, Solution

__all__ = ["CannotStartError", "Fault", "Run", "Solution"]
