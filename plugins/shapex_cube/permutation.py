"""The effect of any number of moves, in constant space."""

from __future__ import annotations

import attrs

_UNMOVED = bytes(range(54))


@attrs.frozen
class Permutation:
    """The place to which each sticker goes. `a * b` is a and then b, and `a ** -1` undoes a."""

    places: bytes = _UNMOVED

    def __mul__(self, then: Permutation) -> Permutation:
        return Permutation(self.places.translate(bytes.maketrans(_UNMOVED, then.places)))

    def __pow__(self, times: int) -> Permutation:
        if times < 0:
            return Permutation(bytes(map(self.places.index, _UNMOVED))) ** -times
        if times < 2:
            return self if times else Permutation()
        return (self * self) ** (times // 2) * self ** (times % 2)
