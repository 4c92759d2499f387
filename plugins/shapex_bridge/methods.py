"""What a host can ask for. No method loads a plugin or touches a file."""

from shapex_bridge.params import (
    FORMAT,
    METHOD_NOT_FOUND,
    REGISTERS,
    SECONDS,
    TEXT,
    TEXTS,
    VALUES,
    Method,
    RpcError,
)
from shapex_core import VM, InputError, Port, Register, Registry, parse_program

Result = dict[str, object]


class Methods:
    def __init__(self, registry: Registry) -> None:
        self._default = registry
        self._registries: dict[str | None, Registry] = {None: registry}
        rules = {"rules": TEXT}
        search = {"sources": TEXTS, "format": FORMAT, "timeout": SECONDS}
        self.table = {
            "machines": Method(self.machines, {}, rules),
            "apply": Method(self.apply, {"machine": TEXT, "operands": VALUES}, rules),
            "run": Method(self.run, {"program": TEXT}, rules | {"registers": REGISTERS}),
            "solve": Method(self.solve, {"target": TEXT}, rules | search),
            "draw": Method(self.draw, {"code": TEXT}, rules),
        }

    def machines(self, rules: str | None = None) -> Result:
        machines = [
            {
                "name": operation.name,
                "opcode": operation.opcode,
                "operands": list(map(_describe, operation.operands)),
                "outputs": list(map(_describe, operation.outputs)),
                "description": operation.description,
            }
            for operation in self._registry(rules).machines.values()
        ]
        return {"machines": machines}

    def apply(self, machine: str, operands: list[str | None], rules: str | None = None) -> Result:
        return {"outputs": self._registry(rules).machine(machine).apply(*operands)}

    def run(
        self, program: str, rules: str | None = None, registers: dict[str, str | None] | None = None
    ) -> Result:
        parsed = parse_program(program, self._registry(rules))
        vm = VM(self._registry(rules or parsed.rules))
        vm.load(parsed)
        for name, code in (registers or {}).items():
            try:
                vm.write(Register.parse(name).number, code)
            except InputError as error:
                raise InputError(f"registers, {name:.20}: {error}") from error
        vm.run()
        return {"registers": vm.registers()}

    def solve(
        self,
        target: str,
        rules: str | None = None,
        sources: list[str] | None = None,
        format: str = "readable",
        timeout: float = 1,
    ) -> Result:
        self._require("shapex_solver")
        from shapex_solver import solve

        solution = solve(target, self._registry(rules), sources=sources, timeout=timeout)
        program = solution.text(format) if solution.program else None
        return {"status": solution.status, "program": program}

    def draw(self, code: str, rules: str | None = None) -> Result:
        self._require("shapex_draw")
        from shapex_draw import draw

        registry = self._registry(rules)
        return {"svg": draw(registry.value_type().parse(code), rules=registry.rules).svg}

    def _registry(self, rules: str | None) -> Registry:
        if rules not in self._registries and rules is not None:
            self._registries[rules] = self._default.with_rules(rules)
        return self._registries[rules]

    def _require(self, module: str) -> None:
        """A plugin that is switched off must not be imported by the back door."""
        if not any(each.origin == module and not each.error for each in self._default.plugins):
            raise RpcError(METHOD_NOT_FOUND, f"this method needs the plugin {module}")


def _describe(port: Port) -> Result:
    return {"name": port.name, "type": port.type.name, "optional": port.optional}
