"""Decides how each step of a plan is turned, so that few items need a rotator."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from shapex_core import Shape
from shapex_plan.search.beam import Choice
from shapex_plan.search.machines import WIDTH, Use
from shapex_plan.search.wants import Wants

_WIDTH_OF_BEAM = 12


class _Draft(NamedTuple):
    rotators: int
    needs: tuple[Shape, ...]
    uses: tuple[Use, ...]
    """From the goal backwards."""


class Orienter:
    def __init__(self, wants: Wants, sources: Sequence[Shape]) -> None:
        self._wants = wants
        self._machines = wants.machines
        self._sources = sources

    def orient(self, plan: Sequence[Choice], goals: Sequence[Shape]) -> list[Use] | None:
        """Steps, in the order in which to run them, that end in any one of the goals.

        None if that takes a rotator and there is none.
        """
        drafts = [_Draft(0, (goal,), ()) for goal in goals]
        for choice in plan:
            uses = dict.fromkeys(chain(*map(self._machines.orientations, choice.move.uses)))
            found = (self._extend(draft, choice, use) for draft in drafts for use in uses)
            unique: dict[tuple[Shape, ...], _Draft] = {}
            for draft in sorted(filter(None, found), key=attrgetter("rotators")):
                unique.setdefault(draft.needs, draft)
            drafts = list(unique.values())[:_WIDTH_OF_BEAM]
        return list(drafts[0].uses[::-1]) if drafts else None

    def _extend(self, draft: _Draft, choice: Choice, use: Use) -> _Draft | None:
        want_of = self._wants.of
        made = list(filter(None, self._machines.run(use)))
        needs = list(draft.needs)
        turns: list[Use] = []
        for want in choice.makes:
            pairs = [
                (a, b) for a in made if want_of(a) is want for b in needs if want_of(b) is want
            ]
            if not pairs:
                return None
            have, need = min(pairs, key=lambda pair: pair[0] != pair[1])
            made.remove(have)
            needs.remove(need)
            turns += _turning(have, need)
        fetching: list[Use] = []
        for shape in use.shapes:
            if (want := want_of(shape)).price:
                needs.append(shape)
            elif shape not in self._sources:
                fetching += _turning(want.shape, shape)
        if (turns or fetching) and "rotate" not in self._machines:
            return None
        uses = *draft.uses, *turns, use, *fetching
        return _Draft(draft.rotators + len(turns) + len(fetching), tuple(needs), uses)


def _turning(have: Shape, need: Shape) -> Iterator[Use]:
    if turns := next(turns for turns in range(WIDTH) if have.rotate(turns) == need):
        yield Use("rotate", (have, str(turns)))
