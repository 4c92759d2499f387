"""How a plugin describes the building that its machine becomes."""

from os import PathLike

from shapex_core import Extension, PluginError


class Building(Extension):
    """Facts about the building of the machine called `name`. Offer it in `register_extensions`.

    `picture` is a PNG or SVG file; a relative path starts at the folder of the machine's plugin.
    `speed` is in runs a second before upgrades; a shapez 1 belt carries 2 items a second.
    `unlock_level` is the first level at which the player has the building.
    """

    # A plain class, because every command imports it, and attrs takes a millisecond to make one.
    __slots__ = ("name", "picture", "speed", "title", "unlock_level")

    def __init__(
        self,
        name: str,
        *,
        title: str | None = None,
        picture: str | PathLike[str] | None = None,
        speed: float | None = None,
        unlock_level: int | None = None,
    ) -> None:
        def check(field: str, value: object, is_sound: bool, expected: str) -> None:
            if value is not None and not is_sound:
                raise PluginError(f"building {name}: its {field} must be {expected}, not {value!r}")

        check("title", title, isinstance(title, str) and bool(title.strip()), "some text")
        check("picture", picture, isinstance(picture, str | PathLike), "a file's path")
        is_number = isinstance(speed, int | float) and not isinstance(speed, bool)
        is_speed = is_number and 0 < (speed or 0) < float("inf")
        check("speed", speed, is_speed, "a number above 0")
        is_level = type(unlock_level) is int and unlock_level >= 1
        check("unlock_level", unlock_level, is_level, "a whole number from 1")
        self.name = name
        self.title: str | None = title
        self.picture: str | PathLike[str] | None = picture
        self.speed: float | None = speed
        self.unlock_level: int | None = unlock_level

    def __repr__(self) -> str:
        return f"<Building {self.name}>"
