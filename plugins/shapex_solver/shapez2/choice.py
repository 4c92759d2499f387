"""Chooses an edge for each want, by settling the cheapest first, as Dijkstra's algorithm does."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from shapex_solver.shapez2.graph import Graph

_SOURCE = -1


class Choice(NamedTuple):
    goal: int
    edges: dict[int, int]
    """By the want that they make, unless a source fits it."""
    prices: dict[int, int]


def choose(
    graph: Graph, goals: Collection[int], weights: Sequence[int | None], uses_up: bool
) -> Choice | None:
    """`weights` is by edge, with None for those whose machine is missing.

    Unless items are used up, shared work must count once. So each want keeps its work as a set of
    bits, in which a family of edges has as many as it weighs.
    """
    edges, users = graph.edges, graph.users
    waiting = [len(edge.inputs) for edge in edges]
    queue = [(0, _SOURCE, want) for want in sorted(graph.sources)]
    lowest = [inf] * len(graph.wants)
    prices: dict[int, int] = {}
    chosen: dict[int, int] = {}
    work = [0] * len(graph.wants)
    bits: dict[int, int] = {}
    bits_given = 0
    while queue:
        price, number, want = heappop(queue)
        if want in prices:
            continue
        prices[want] = price
        if number != _SOURCE:
            chosen[want], (family, _, _, _, inputs) = number, edges[number]
            if not uses_up:
                if family not in bits:
                    size = weights[number] or 0
                    bits[family], bits_given = (1 << size) - 1 << bits_given, bits_given + size
                work[want] = bits[family] | work[inputs[0]] | work[inputs[-1]]
        if want in goals:
            return Choice(want, chosen, prices)
        for number in users[want]:
            waiting[number] -= 1
            _, _, _, output, inputs = edges[number]
            if waiting[number] or output in prices or (total := weights[number]) is None:
                continue
            if len(inputs) == 1:
                total += price
            elif uses_up:
                total += prices[inputs[0]] + prices[inputs[1]]
            else:
                total += (work[inputs[0]] | work[inputs[1]]).bit_count()
            if total < lowest[output]:
                lowest[output] = total
                heappush(queue, (total, number, output))
    return None
