"""Codes as people type and paste them."""

import pytest

from tests.support import LOGO

FULL_WIDTH = "".join(chr(ord(character) + 0xFEE0) for character in LOGO)
TYPED = [
    f"{LOGO} ",
    f"\u00a0{LOGO}\r\n",
    FULL_WIDTH,
    LOGO.lower(),
    "https://viewer.example/?RuCw--Cw%3A----Ru--",
    "viewer.example/?RuCw--Cw.----Ru--",
    f"https://viewer.example/shape?identifier={LOGO}&expand=true#top",
    f"https://viewer.example/#{LOGO}",
]


@pytest.mark.parametrize("word", TYPED)
def test_each_command_reads_the_same_shape(shapex, word):
    assert shapex("apply", "rotate", word, " 2").answer == "--CwRuCw:Ru------"
    assert shapex("draw", word).answer.startswith(f"{LOGO}\n")
    assert shapex("run", "--set", f"r1={word}", stdin="r100 = r1").answer == LOGO
    solved = shapex("solve", word, "--from", word).answer
    assert solved.startswith(f"# {LOGO} in 0 instructions")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("RuCw\u2014Cw", "'\u2014' is a typographic dash"),
        ("-\u2013CuCuCu", "'\u2013' is a typographic dash"),
        ("CuCuCuCu#RuRuRuRu", "is not a shape code"),
        ("https://viewer.example/?a=CuCuCuCu&b=RuRuRuRu", "several shape codes"),
        ("https://viewer.example/CuCuCuCu", "no valid shape code"),
        ("https://viewer.example/?P-P-P-P-", "valid under the rule set shapez2"),
    ],
)
def test_what_is_unclear_is_refused(shapex, word, message):
    assert message in shapex("apply", "cut", word).refusal
    assert message in shapex("draw", word).refusal
