"""Selects an edge for each subgoal, cheapest first, as Dijkstra's algorithm does."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from shapex_solver.games.shapez2.graph import NOTHING, SubgoalGraph


class Selection(NamedTuple):
    goal: int
    edges: dict[int, tuple[int, int]]
    """By the subgoal that they make, unless a source fits it: each one's number, and one input."""
    prices: dict[int, int]


def select(
    graph: SubgoalGraph, goals: Collection[int], weights: Sequence[int | None], uses_up: bool
) -> Selection | None:
    """`weights` is by edge, with None for those whose machine is missing.

    Unless items are used up, shared work must count once. So each subgoal keeps the families of
    edges that it is made with.
    """
    queue = [(0, NOTHING, subgoal, NOTHING, NOTHING) for subgoal in sorted(graph.sources)]
    lowest = [inf] * len(graph.subgoals)
    prices = {NOTHING: 0}
    chosen: dict[int, tuple[int, int]] = {}
    families = dict.fromkeys([NOTHING, *graph.sources], frozenset[int]())
    family_weights: dict[int, int] = {}
    while queue:
        price, number, subgoal, first, second = heappop(queue)
        if subgoal in prices:
            continue
        prices[subgoal] = price
        if number != NOTHING:
            chosen[subgoal] = number, first
            if not uses_up:
                edge = graph.edges[number]
                family = edge.family if edge.inputs else ~subgoal  # No two rotators share work.
                family_weights.setdefault(family, weights[number] or 0)
                families[subgoal] = families[first].union(families[second], [family])
        if subgoal in goals:
            return Selection(subgoal, chosen, prices)
        for number, output, other in graph.users[subgoal]:
            if output in prices or other not in prices or (total := weights[number]) is None:
                continue
            total += price
            if prices[other] and total < lowest[output]:
                shared = () if uses_up else families[subgoal] & families[other]
                total += max(0, prices[other] - sum(map(family_weights.__getitem__, shared)))
            if total < lowest[output]:
                lowest[output] = total
                heappush(queue, (total, number, output, subgoal, other))
    return None
