"""What a game knows about its shapes beyond their spelling."""

from abc import ABC, abstractmethod

from shapex_core.extension import Extension
from shapex_core.shape import Shape


class Constraint(Extension, ABC):
    """A law that every shape in a game obeys, such as gravity.

    The test kit feeds a machine only shapes that obey it, and expects the same of the results.
    """

    @abstractmethod
    def violation(self, shape: Shape) -> str | None:
        """Say how a shape breaks this law; None if it does not."""
