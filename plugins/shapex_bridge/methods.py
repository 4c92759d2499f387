"""The bridge's own methods. None loads a plugin or touches a file."""

from shapex_bridge.extension import BridgeMethod, Request
from shapex_bridge.running import ApplyMethod, Result, RunMethod
from shapex_core import Port, __version__


class MachinesMethod(BridgeMethod):
    """List the machines."""

    name = "machines"

    def call(self, request: Request) -> Result:
        machines = [
            {
                "name": operation.name,
                "opcode": operation.opcode,
                "operands": list(map(_port, operation.operands)),
                "outputs": list(map(_port, operation.outputs)),
                "description": operation.description,
                "stateful": operation.stateful,
            }
            for operation in request.registry.machines.values()
        ]
        return {"machines": machines}


class DescribeMethod(BridgeMethod):
    """Tell what a host needs to build its menus."""

    name = "describe"

    def call(self, request: Request) -> Result:
        registry, rules = request.registry, request.registry.rules
        return {
            "version": __version__,
            "methods": sorted({*BridgeMethod.offered(registry), *(m.name for m in own_methods())}),
            "rule_sets": registry.rule_sets,
            "rules": {"name": rules.name, "width": rules.width, "max_layers": rules.max_layers},
            "kinds": [
                {"letter": kind.letter, "name": kind.name, "colored": kind.colored}
                for kind in rules.kinds
            ],
            "colors": [
                {"letter": color.letter, "name": color.name, "rgb": color.rgb, "paint": color.paint}
                for color in rules.colors
            ],
            "value_types": [
                {"name": each.name, "examples": each.examples}
                for each in registry.value_types.values()
            ],
        }


def own_methods() -> list[BridgeMethod]:
    return [ApplyMethod(), RunMethod(), MachinesMethod(), DescribeMethod()]


def _port(port: Port) -> Result:
    described: Result = {"name": port.name, "type": port.type.name, "optional": port.optional}
    if len(members := port.type.members) > 1:
        described["members"] = [member.name for member in members]
    return described if port.required else described | {"default": port.default}
