"""Chooses an edge for each want, by settling the cheapest first, as Dijkstra's algorithm does."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from shapex_solver.shapez2.graph import NOTHING, Graph


class Choice(NamedTuple):
    goal: int
    edges: dict[int, tuple[int, int]]
    """By the want that they make, unless a source fits it: each one's number, and one input."""
    prices: dict[int, int]


def choose(
    graph: Graph, goals: Collection[int], weights: Sequence[int | None], uses_up: bool
) -> Choice | None:
    """`weights` is by edge, with None for those whose machine is missing.

    Unless items are used up, shared work must count once. So each want keeps the families of edges
    that it is made with.
    """
    queue = [(0, NOTHING, want, NOTHING, NOTHING) for want in sorted(graph.sources)]
    lowest = [inf] * len(graph.wants)
    prices = {NOTHING: 0}
    chosen: dict[int, tuple[int, int]] = {}
    families = dict.fromkeys([NOTHING, *graph.sources], frozenset[int]())
    family_weights: dict[int, int] = {}
    while queue:
        price, number, want, first, second = heappop(queue)
        if want in prices:
            continue
        prices[want] = price
        if number != NOTHING:
            chosen[want] = number, first
            if not uses_up:
                edge = graph.edges[number]
                family = edge.family if edge.inputs else ~want  # No two rotators share work.
                family_weights.setdefault(family, weights[number] or 0)
                families[want] = families[first].union(families[second], [family])
        if want in goals:
            return Choice(want, chosen, prices)
        for number, output, other in graph.users[want]:
            if output in prices or other not in prices or (total := weights[number]) is None:
                continue
            total += price
            if prices[other] and total < lowest[output]:
                shared = () if uses_up else families[want] & families[other]
                total += max(0, prices[other] - sum(map(family_weights.__getitem__, shared)))
            if total < lowest[output]:
                lowest[output] = total
                heappush(queue, (total, number, output, want, other))
    return None
