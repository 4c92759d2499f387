"""Replays a plan from its raw shapes. It reads the plan's JSON, and uses no planner code.

A step runs only once every belt into it carries something, so a loop would never start.
"""

from collections import Counter
from fractions import Fraction
from math import ceil

SHAPEZ1 = {"cut": 4, "quad_cut": 4, "rotate": 1, "stack": 8, "paint": 6, "quad_paint": 2}
SHAPEZ2 = {"cut": 4, "half_destroy": 3, "rotate": 2, "stack": 6, "swap": 4, "pin_push": 3}
SHAPEZ2 |= {"paint": 4, "crystal": 6}


def exact(number):
    return Fraction(number).limit_denominator(10**7)


def turns(code):
    layers = code.split(":")
    return {":".join(each[n:] + each[:n] for each in layers) for n in range(0, len(layers[0]), 2)}


def carried(routes):
    load = Counter()
    for route in routes:
        assert route["count"] > 0
        load[route["item"]] += exact(route["count"])
    return load


def check(plan, registry, rates=None, *, sources=None, any_rotation=False):
    """`rates` gives the buildings for a belt of any machine that differs from the game's."""
    is_second = registry.rules.extends("shapez2")
    rates = (SHAPEZ2 if is_second else SHAPEZ1) | (rates or {})
    belts = exact(plan["goals"][0]["belts"])
    unsent, arrived = list(plan["routes"]), []

    def move(routes, onto, **ends):
        chosen = [route for route in routes if ends.items() <= route.items()]
        routes[:] = [route for route in routes if route not in chosen]
        onto += chosen
        return carried(chosen)

    raw = move(unsent, arrived, **{"from": None})
    assert raw == {code: exact(count) for code, count in plan["raw"].items()}
    assert set(raw) <= set(sources or map(str, registry.rules.raw_shapes))
    buildings = Counter()
    for number, step in enumerate(plan["steps"], 1):
        machine, runs = registry.machine(step["machine"]), exact(step["runs"])
        for at, (port, text) in enumerate(zip(machine.operands, step["operands"], strict=True)):
            fed = move(arrived, [], to=number, to_port=at, to_name=port.name)
            needs = {text: runs} if text and port.type.name == "shape" else {}
            assert fed == needs, f"step {number} is not fed what its {port.name} takes"
        made = machine.apply(*step["operands"])
        for at, (port, text) in enumerate(zip(machine.outputs, made, strict=True)):
            start = {"from": number, "from_port": at, "from_name": port.name}
            sent = move(unsent, arrived, **start)
            assert sent == ({text: runs} if text else {}), f"step {number} jams at its {port.name}"
        assert step["buildings"] == ceil(runs * belts * exact(rates[step["machine"]])) > 0
        buildings[step["machine"]] += step["buildings"]
    assert (buildings, buildings.total()) == (plan["buildings"], plan["total"])

    assert plan["goals"][0]["shape"] == plan["target"]
    for at, goal in enumerate(plan["goals"]):
        delivered = move(arrived, [], to="goal", to_port=at)
        assert set(delivered) <= (turns(goal["shape"]) if any_rotation else {goal["shape"]})
        assert delivered.total() * belts == exact(goal["belts"])
    trash = move(arrived, [], to="trash")
    assert trash == {code: exact(count) for code, count in plan["trash"].items()}
    assert unsent == arrived == [], "a route starts or ends nowhere"
    for_a_belt = exact(rates.get("extractor", 4 if is_second else 5))
    for code, count in plan["extractors"].items():
        assert count == ceil(raw[code] * belts * for_a_belt)
