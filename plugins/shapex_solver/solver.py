"""The solver's front door."""

from collections.abc import Collection, Iterable
from math import isfinite

from shapex_core import InputError, Program, Registry, RunError, Shape
from shapex_solver.clock import Clock, Progress
from shapex_solver.solution import JUDGE_RULES, Solution, replay

DEFAULT_TIMEOUT = 1.0
_FIRST_ANSWER_SECONDS = 1.0
_MAX_SOURCES = 50


def solve(
    target: Shape | str,
    registry: Registry,
    *,
    sources: Iterable[Shape | str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    use: Collection[str] = (),
    progress: Progress | None = None,
) -> Solution:
    """Find a program that makes the target from the sources (default: the raw shapes).

    It is improved for `timeout` seconds, and replayed on the VM before it is returned. Machines of
    plugins that are merely installed take part only if `use` names them. `progress` is called a few
    times a second with the seconds spent and the best length so far.
    """
    # Every command imports this module, and few need the searches.
    from shapex_solver.listing import instructions
    from shapex_solver.search import Search
    from shapex_solver.toolset import choose_tools

    if not isfinite(timeout) or timeout < 0:
        raise InputError(f"the timeout must be 0 or more seconds, not {timeout}")
    if isinstance(sources, str | Shape) or isinstance(use, str):
        raise InputError("sources and use are lists, even of one")
    clock = Clock(timeout, _FIRST_ANSWER_SECONDS, progress)
    toolset = choose_tools(registry, use)
    registry = toolset.registry
    goal = _shape(target, registry)
    given = registry.rules.raw_shapes if sources is None else sources
    codes = list(dict.fromkeys(str(_shape(source, registry)) for source in given))
    if not 0 < len(codes) <= _MAX_SOURCES:
        raise InputError(f"a recipe needs 1 to {_MAX_SOURCES} sources, not {len(codes)}")

    recipe, proven, why = Search(str(goal), codes, toolset, clock).run()
    if recipe is None and proven:
        reason = f"cut, rotate, stack and paint cannot make {goal}: {why}"
        return Solution(goal, "impossible", None, False, reason, registry)
    if recipe is None:
        reason = f"the search for {goal} gave up: {why}; a recipe may still exist"
        return Solution(goal, "gave_up", None, False, reason, registry)
    rules = None if registry.rules.name == JUDGE_RULES else registry.rules.name
    program = Program(instructions(recipe, codes, str(goal)), rules)
    if (made := replay(program, registry)) != goal:
        raise RunError(f"the recipe for {goal} made {made}: a machine does not repeat its results")
    return Solution(goal, "solved", program, proven, None, registry)


def _shape(value: Shape | str, registry: Registry) -> Shape:
    shape = registry.value_type().parse(value) if isinstance(value, str) else value
    return registry.rules.check(shape)
