"""Moves items through a plan one at a time. It reads the plan's JSON, and uses no planner code.

Each step has a tray for what arrives, and each route may carry only as many items as the plan says.
"""

from collections import Counter

SHAPEZ1 = {"cut": 4, "quad_cut": 4, "rotate": 1, "stack": 8, "paint": 6, "quad_paint": 2}
SHAPEZ2 = {"cut": 4, "half_destroy": 3, "rotate": 2, "stack": 6, "swap": 4, "pin_push": 3}
SHAPEZ2 |= {"paint": 4, "crystal": 6}


class Conveyor:
    def __init__(self, plan, registry):
        self.steps = dict(enumerate(plan["steps"], 1))
        self.registry = registry
        self.routes = Counter()
        for route in plan["routes"]:
            self.routes[route["from"], route["item"], route["to"]] += route["count"]
        self.trays = {place: Counter() for place in [*self.steps, "goal", "trash"]}
        self.runs = Counter()

    def send(self, origin, item):
        ways = [way for way, left in self.routes.items() if left and way[:2] == (origin, item)]
        assert ways, f"{item} from step {origin} has nowhere to go, so the line jams"
        self.routes[ways[0]] -= 1
        self.trays[ways[0][2]][item] += 1

    def run_one(self):
        """Run a step that has all that it needs, if there is one."""
        for number, step in self.steps.items():
            machine = self.registry.machine(step["machine"])
            operands = zip(machine.operands, step["operands"], strict=True)
            needs = Counter(text for port, text in operands if text and port.type.name == "shape")
            if needs <= self.trays[number] and (needs or self.runs[number] < step["runs"]):
                self.trays[number] -= needs
                self.runs[number] += 1
                for item in filter(None, machine.apply(*step["operands"])):
                    self.send(number, item)
                return True
        return False


def check(plan, registry, rates=None):
    """`rates` gives the buildings for a belt of any machine that is not the game's."""
    conveyor = Conveyor(plan, registry)
    for code in Counter(plan["raw"]).elements():
        conveyor.send(None, code)
    while conveyor.run_one():
        pass
    assert conveyor.trays.pop("goal") == {plan["target"]: 1}
    assert conveyor.trays.pop("trash") == plan["trash"]
    assert not any(conveyor.trays.values()), "items are left waiting"
    assert not +conveyor.routes, "a route stays empty"

    rates = (SHAPEZ2 if registry.rules.extends("shapez2") else SHAPEZ1) | (rates or {})
    buildings = Counter()
    for number, step in conveyor.steps.items():
        assert conveyor.runs[number] == step["runs"]
        assert step["buildings"] == step["runs"] * rates[step["machine"]]
        buildings[step["machine"]] += step["buildings"]
    assert (buildings, buildings.total()) == (plan["buildings"], plan["total"])
