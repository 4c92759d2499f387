"""Selects an edge for each subgoal, cheapest first, as Dijkstra's algorithm does.

A subgoal is *settled* once its price is known, which is 0 for one that a source fits. When all the
inputs of an edge are settled, the edge offers its output a price: its weight plus their prices.

Unless items are used up, shared work must count once. So each subgoal keeps the families of edges
that it is made with, and those that both inputs have are taken off the sum. With a weight of 24 for
each machine, `CrCrCrCr` settles at 24. Stacking it on itself offers 24 + 24 + 24, less 24 for the
one painter that both have, so `CrCrCrCr:CrCrCrCr` settles at 48.
"""

from collections.abc import Collection, Mapping, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from shapex_solver.games.shapez2.graph import NOTHING, SubgoalGraph


class Selection(NamedTuple):
    goal: int
    edges: dict[int, tuple[int, int]]
    """By the subgoal that they make, unless it is given: each one's number, and one input.

    All rotators of a subgoal are one edge, so only that input tells which turn is meant.
    """
    prices: dict[int, int]
    """By subgoal, in weights."""


def select(
    graph: SubgoalGraph,
    goals: Collection[int],
    weights: Sequence[int | None],
    ready: Mapping[int, int],
    uses_up: bool,
) -> Selection | None:
    """None if no goal settles.

    `weights` is by edge, with None where a machine is missing. `ready` has the prices of subgoals
    that another search has made, and so need no edge.
    """
    given = {**ready, **dict.fromkeys(graph.sources, 0)}
    # An offer is a price, the edge's number, its output and its two inputs. Where there is no
    # edge or no second input, `NOTHING` stands in, and counts as settled at no price.
    queue = sorted((price, NOTHING, each, NOTHING, NOTHING) for each, price in given.items())
    lowest = [inf] * len(graph.subgoals)  # The best offer for each, so far.
    prices = {NOTHING: 0}  # Of the settled subgoals.
    chosen: dict[int, tuple[int, int]] = {}
    families = dict.fromkeys([NOTHING, *given], frozenset[int]())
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
                # No two rotators share work, so each gets a negative family of its own.
                family = edge.family if edge.inputs else ~subgoal
                family_weights.setdefault(family, weights[number] or 0)
                families[subgoal] = families[first].union(families[second], [family])
        if subgoal in goals:
            return Selection(subgoal, chosen, prices)
        for number, output, other in graph.users[subgoal]:
            if output in prices or other not in prices or (total := weights[number]) is None:
                continue
            total += price
            # Add the other input, unless it is free or the offer is too dear already.
            if prices[other] and total < lowest[output]:
                shared = () if uses_up else families[subgoal] & families[other]
                total += max(0, prices[other] - sum(map(family_weights.__getitem__, shared)))
            if total < lowest[output]:
                lowest[output] = total
                heappush(queue, (total, number, output, subgoal, other))
    return None
