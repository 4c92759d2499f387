"""Decides how each step of a plan is turned, so that few items need a rotator."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from shapex_core import Shape
from shapex_plan.search.beam import Choice
from shapex_plan.search.machines import Use
from shapex_plan.search.wants import Want, Wants

_WIDTH_OF_BEAM = 12


class _Item(NamedTuple):
    """A want's shape, turned this often."""

    want: Want
    turns: int


class _Option(NamedTuple):
    """One way to turn a step. `fetching` turns the raw shapes that it takes."""

    use: Use
    made: list[_Item]
    needs: list[_Item]
    fetching: list[Use]


class _Draft(NamedTuple):
    rotators: int
    needs: tuple[_Item, ...]
    uses: tuple[Use, ...]
    """From the goal backwards."""


class Orienter:
    def __init__(self, wants: Wants, sources: Sequence[Shape]) -> None:
        self._wants = wants
        self._machines = wants.machines
        self._sources = sources
        self._options: dict[Use, list[_Option]] = {}

    def orient(self, plan: Sequence[Choice], goals: Sequence[Shape]) -> list[Use] | None:
        """Steps, in the order in which to run them, that end in any one of the goals.

        None if that takes a rotator and there is none.
        """
        drafts = [_Draft(0, (self._item(goal),), ()) for goal in goals]
        for choice in plan:
            options = {each.use: each for use in choice.move.uses for each in self._turned(use)}
            found = (self._extend(d, choice, each) for d in drafts for each in options.values())
            unique: dict[tuple[_Item, ...], _Draft] = {}
            for draft in sorted(filter(None, found), key=attrgetter("rotators")):
                unique.setdefault(draft.needs, draft)
            drafts = list(unique.values())[:_WIDTH_OF_BEAM]
        return list(drafts[0].uses[::-1]) if drafts else None

    def _extend(self, draft: _Draft, choice: Choice, option: _Option) -> _Draft | None:
        made, needs = option.made.copy(), list(draft.needs)
        turns: list[Use] = []
        for want in choice.makes:
            pairs = [(a, b) for a in made if a.want is want for b in needs if b.want is want]
            if not pairs:
                return None
            have, need = min(pairs, key=lambda pair: pair[0] != pair[1])
            made.remove(have)
            needs.remove(need)
            turns += _turning(have, need)
        rotators = len(turns) + len(option.fetching)
        if rotators and "rotate" not in self._machines:
            return None
        uses = *draft.uses, *turns, option.use, *option.fetching
        return _Draft(draft.rotators + rotators, (*needs, *option.needs), uses)

    def _turned(self, use: Use) -> list[_Option]:
        if use not in self._options:
            self._options[use] = list(map(self._option, self._machines.orientations(use)))
        return self._options[use]

    def _option(self, use: Use) -> _Option:
        option = _Option(use, [self._item(out) for out in self._machines.run(use) if out], [], [])
        for shape in use.shapes:
            if (item := self._item(shape)).want.price:
                option.needs.append(item)
            elif shape not in self._sources:
                option.fetching.extend(_turning(_Item(item.want, 0), item))
        return option

    def _item(self, shape: Shape) -> _Item:
        want = self._wants.of(shape)
        return _Item(want, want.forms.index(shape))


def _turning(have: _Item, need: _Item) -> list[Use]:
    forms = have.want.forms
    turns = (need.turns - have.turns) % len(forms)
    return [Use("rotate", (forms[have.turns], str(turns)))] if turns else []
