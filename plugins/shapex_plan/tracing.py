"""From a program to the flow of a factory: the steps that its goal needs."""

from collections import Counter

from shapex_core import InputError, Paint, Program, Registry, Shape
from shapex_draw import Flow, Item, Station

_MOST_RUNS = 10**9


def traced(program: Program, registry: Registry, mixer: str | None) -> Flow:
    """Raises `InputError` for a program that no factory can stand for."""
    flow = Flow.trace(program, registry)
    for station in flow.stations:
        if station.machine and registry.machine(station.machine).stateful:
            raise InputError(
                f"{station.machine} has memory or dice, so a factory's output would vary",
                source=program.source,
                line=station.line,
            )
    if flow.goal is None or not isinstance(flow.goal.value, Shape):
        raise InputError(
            "the program leaves no shape in r100, so there is no factory to plan",
            source=program.source,
        )
    _check_runs(flow, program.source)
    return flow.without({*_idle(flow), *_paint_mixers(flow, mixer)})


def _check_runs(flow: Flow, source: str | None) -> None:
    """`flow.runs` would count to the end, and counts that double at each step fill the memory."""
    demand = Counter([flow.goal])
    for station in reversed(flow.stations):
        runs = max((demand[item] for item in station.outputs), default=0)
        if runs > _MOST_RUNS:
            message = f"one finished item needs more than {_MOST_RUNS:,} runs of this step"
            raise InputError(message, source=source, line=station.line)
        for item in station.inputs:
            demand[item] += 0 if item.value is None else runs


def _idle(flow: Flow) -> list[Station]:
    return [station for station, runs in flow.runs.items() if not runs]


def _paint_mixers(flow: Flow, mixer: str | None) -> list[Station]:
    """Mixers that only plain paints feed. They are counted with the paints, as all mixers are."""
    mixers: list[Station] = []
    mixed: set[Item] = set()
    for station in flow.stations:
        is_plain = all(item in mixed or item not in flow.takers for item in station.inputs)
        if mixer and station.machine == mixer and is_plain:
            ports = flow.registry.machine(mixer).outputs
            if all(port.type.annotation is Paint for port in ports):
                mixers.append(station)
                mixed.update(station.outputs)
    return mixers
