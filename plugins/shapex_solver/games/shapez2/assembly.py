"""Builds a recipe from chosen edges, by running the machines from the target down."""

from collections.abc import Mapping
from random import Random

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Step
from shapex_solver.engine.recipe import Wire, WiredStep, steps_of
from shapex_solver.games.shapez2.graph import SubgoalGraph
from shapex_solver.games.shapez2.pattern_physics import turned
from shapex_solver.games.shapez2.selection import Selection
from shapex_solver.games.shapez2.subgoals import Subgoal, fits, subgoal_of


class Assembler:
    def __init__(
        self,
        attempt: Attempt,
        graph: SubgoalGraph,
        selection: Selection,
        turn_weight: int,
        dice: Random | None,
    ) -> None:
        """With `dice`, a machine's inputs are made in any order, which changes what is at hand."""
        self._attempt = attempt
        self._graph = graph
        self._selection = selection
        self._turn_weight = turn_weight
        self._dice = dice
        self._machines = attempt.toolset.known
        self._rotations = _rotations(attempt) if "rotate" in self._machines else {0: ()}
        self._at_hand: dict[Wire, Subgoal] = {}
        """All that was made, or only what is spare if items are used up."""
        self.edges_used: set[int] = set()

    def build(self) -> Wire:
        return self._tidied(self._make(self._selection.goal))

    def _make(self, number: int) -> Wire:
        if number not in self._selection.edges:
            return self._graph.sources[number]
        if found := self._find(number):
            return found
        chosen, first = self._selection.edges[number]
        self.edges_used.add(chosen)
        edge = self._graph.edges[chosen]
        _, machine, setting, inputs = edge if edge.inputs else self._graph.rotator(first, number)
        order = -1 if self._dice and self._dice.random() < 0.5 else 1
        wires = [self._make(each) for each in inputs[::order]][::order]
        if machine is None:
            return wires[0]
        if machine == "cut" and machine not in self._machines:
            machine = "half_destroy"
        outputs = self._run(machine, setting, wires)
        subgoal = self._graph.subgoals[number]
        return self._take(next(wire for wire in outputs if fits(subgoal, self._at_hand[wire])))

    def _find(self, number: int) -> Wire | None:
        """Something at hand that fits the subgoal, turned if that is cheaper than making it."""
        subgoal, price = self._graph.subgoals[number], self._selection.prices[number]
        self._attempt.budget.charge(10 + 3 * len(self._at_hand))
        for turns, steps in self._rotations.items():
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
        self._at_hand |= {
            wire: subgoal_of(self._attempt.runner.shape(wire.code)) for wire in outputs
        }
        return outputs

    def _step(self, machine: str, setting: str | None, inputs: list[Wire]) -> Step:
        runner = self._attempt.runner
        action = runner.action(machine, setting) if setting else runner.action(machine)
        return runner.perform(action, tuple(wire.code for wire in inputs))

    def _tidied(self, result: Wire) -> Wire:
        """Destroy the west where nothing reads it, and merge the nodes that do the same."""
        nodes, price = steps_of(result), self._attempt.cost.price
        read = {result, *(wire for node in nodes for wire in node.inputs)}
        may_destroy = "half_destroy" in self._machines and price("half_destroy") < price("cut")
        merged: dict[tuple[Step, tuple[Wire, ...]], WiredStep] = {}
        new: dict[Wire, Wire] = {}
        for node in nodes:
            step, old = node.step, node.outputs
            inputs = [new.get(wire, wire) for wire in node.inputs]
            is_east_only = step.machine == "cut" and all(w.output for w in old if w in read)
            if may_destroy and is_east_only and "cut" in self._machines:
                step, old = self._step("half_destroy", None, inputs), old[-1:]
            twin = merged.setdefault((step, tuple(inputs)), WiredStep(step, tuple(inputs)))
            new |= zip(old, twin.outputs, strict=True)
        return new.get(result, result)


def _rotations(attempt: Attempt) -> Mapping[int, tuple[int, ...]]:
    """For each turn, the fewest rotators that make it. The shorter come first."""
    rotations: dict[int, tuple[int, ...]] = {0: ()}
    for _ in range(2):
        for done, steps in list(rotations.items()):
            for step in attempt.toolset.turns:
                rotations.setdefault((done + step) % attempt.rules.width, (*steps, step))
    return rotations
