"""Builds a recipe from the selected edges, by running the machines from the target down.

Subgoals leave cells open, so only the real machines tell what a step gives, and what it gives
besides. All of that is *at hand*, and a later subgoal takes it from there if that is cheaper.

For `RuCuRuCu`, the swapper that makes `RuRuCuCu` for the first half also gives `CuCuRuRu`. One turn
of that fits the second half, so its own swapper is never built.
"""

from collections.abc import Mapping
from random import Random

import attrs

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.recipe import Wire, WiredStep, nodes_of
from shapex_solver.engine.runner import Step
from shapex_solver.games.patches import rotations
from shapex_solver.games.shapez2.graph import SubgoalGraph
from shapex_solver.games.shapez2.rings import turned
from shapex_solver.games.shapez2.selection import Selection
from shapex_solver.games.shapez2.subgoals import Subgoal, fits, subgoal_of

_WORK_OF_A_LOOK, _WORK_OF_A_SHAPE_AT_HAND = 10, 3


@attrs.define
class Assembler:
    _attempt: Attempt
    _graph: SubgoalGraph
    _selection: Selection
    _layers: Mapping[int, Wire]
    """By subgoal, what the patch search has made."""
    _turn_weight: int
    _dice: Random | None
    """With dice, a machine's inputs are made in any order, which changes what is at hand."""
    edges_used: set[int] = attrs.field(factory=set)
    _at_hand: dict[Wire, Subgoal] = attrs.field(factory=dict)
    """All that was made, or only what is spare if items are used up."""

    def build(self) -> Wire:
        return self._tidied(self._make(self._selection.goal))

    def _make(self, number: int) -> Wire:
        """A wire whose shape fits the subgoal with this number."""
        if number in self._graph.sources:
            return self._graph.sources[number]
        if found := self._find(number):
            return found
        if number not in self._selection.edges:
            return self._layers[number]
        chosen, first = self._selection.edges[number]
        self.edges_used.add(chosen)
        edge = self._graph.edges[chosen]
        _, machine, setting, inputs = edge if edge.inputs else self._graph.rotator(first, number)
        order = -1 if self._dice and self._dice.random() < 0.5 else 1
        wires = [self._make(each) for each in inputs[::order]][::order]
        if machine is None:
            return wires[0]
        if machine == "cut" and machine not in self._attempt.toolset.known:
            machine = "half_destroy"
        outputs = self._run(machine, setting, wires)
        subgoal = self._graph.subgoals[number]
        return self._take(next(wire for wire in outputs if fits(subgoal, self._at_hand[wire])))

    def _find(self, number: int) -> Wire | None:
        """Something at hand that fits the subgoal, turned if that is cheaper than making it."""
        subgoal, price = self._graph.subgoals[number], self._selection.prices[number]
        self._attempt.budget.charge(_WORK_OF_A_LOOK + _WORK_OF_A_SHAPE_AT_HAND * len(self._at_hand))
        for turns, steps in rotations(self._graph.turns, len(subgoal)).items():
            if len(steps) * self._turn_weight >= price:
                break
            for wire, shape in self._at_hand.items():
                if fits(subgoal, turned(shape, turns)):
                    for step in steps:
                        (wire,) = self._run("rotate", str(step), [self._take(wire)])
                    return self._take(wire)
        return None

    def _take(self, wire: Wire) -> Wire:
        if self._attempt.cost.uses_up:
            del self._at_hand[wire]
        return wire

    def _run(self, machine: str, setting: str | None, inputs: list[Wire]) -> list[Wire]:
        outputs = WiredStep(self._step(machine, setting, inputs), tuple(inputs)).outputs
        for wire in outputs:
            self._at_hand[wire] = subgoal_of(self._attempt.runner.shape(wire.code))
        return outputs

    def _step(self, machine: str, setting: str | None, inputs: list[Wire]) -> Step:
        runner = self._attempt.runner
        action = runner.action(machine, setting) if setting else runner.action(machine)
        return runner.perform(action, tuple(wire.code for wire in inputs))

    def _tidied(self, result: Wire) -> Wire:
        """Use a half destroyer where nothing reads a cutter's west, and merge equal nodes."""
        nodes, price = nodes_of(result), self._attempt.cost.price
        read = {result, *(wire for node in nodes for wire in node.inputs)}
        has_both = self._attempt.toolset.known >= {"cut", "half_destroy"}
        merged: dict[tuple[Step, tuple[Wire, ...]], WiredStep] = {}
        new: dict[Wire, Wire] = {}
        for node in nodes:
            step, old = node.step, node.outputs
            inputs = [new.get(wire, wire) for wire in node.inputs]
            # A cutter's output 0 is the west.
            is_east_only = step.action.machine == "cut" and all(w.output for w in old if w in read)
            if has_both and is_east_only and price("half_destroy") < price("cut"):
                step, old = self._step("half_destroy", None, inputs), old[-1:]
            twin = merged.setdefault((step, tuple(inputs)), WiredStep(step, tuple(inputs)))
            new |= zip(old, twin.outputs, strict=True)
        return new.get(result, result)
