"""The unfolded cube, as text."""

from shapex_cube.cube import Cube

_LAYOUT = (" U", "LFRB", " D")
# Numbers in the palette of a 256-colour terminal.
_PALETTE = {"w": 231, "y": 226, "r": 196, "o": 208, "g": 40, "b": 33}
# Competitions hold the same cube with green in front, and so with red on the right.
_TO_WCA = str.maketrans("rogb", "gbor")


def unfold(cube: Cube, *, colored: bool, wca: bool = False) -> str:
    def show(letters: str) -> str:
        if wca:
            letters = letters.translate(_TO_WCA)
        if not colored:
            return letters
        return "".join(
            "   " if each == " " else f"\x1b[38;5;16;48;5;{_PALETTE[each]}m {each} \x1b[0m"
            for each in letters
        )

    return "\n".join(
        " ".join(show("   " if face == " " else cube.face(face)[row]) for face in band)
        for band in _LAYOUT
        for row in range(3)
    )
