"""A file that a command writes appears whole or not at all."""

import os
import stat

import pytest

from tests.support import LOGO, SHAPEX, run_process

resource = pytest.importorskip("resource", reason="needs POSIX limits and file numbers")


def on_a_full_disk(*words, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    return run_process(*SHAPEX, *words, preexec_fn=limit, env=environment)


def test_a_failed_picture_leaves_the_old_one(tmp_path):
    picture = tmp_path / "shapes.svg"
    picture.write_text("old")
    assert "cannot write it" in on_a_full_disk("draw", LOGO, "-o", picture, room=100).refusal
    assert list(tmp_path.iterdir()) == [picture]
    assert picture.read_text() == "old"


def test_a_failed_scaffold_can_be_tried_again(shapex, tmp_path):
    folder = tmp_path / "mods" / "flipper"
    assert "cannot write" in on_a_full_disk("new-plugin", folder, room=100).refusal
    assert list(tmp_path.iterdir()) == []
    assert "Wrote" in shapex("new-plugin", folder).answer


def test_a_scaffold_that_fails_halfway_takes_back_only_its_own(shapex, tmp_path):
    obstacle = tmp_path / "flipper" / "tests"
    obstacle.parent.mkdir()
    obstacle.write_text("mine")
    assert "cannot write" in shapex("new-plugin", obstacle.parent).refusal
    assert list(obstacle.parent.iterdir()) == [obstacle]


def test_a_link_and_permissions_survive(shapex, tmp_path):
    real, link = tmp_path / "real.svg", tmp_path / "link.svg"
    real.touch(0o600)
    link.symlink_to(real)
    assert shapex("draw", LOGO, "-o", link).answer == ""
    assert link.is_symlink()
    assert real.read_text().startswith("<svg")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("words", "expected"),
    [("apply cut Xx", (2, "")), ("run --trace", (0, f"{LOGO}\n"))],
)
def test_with_standard_error_closed_nothing_strays_into_the_output(words, expected):
    def close():
        os.close(2)

    result = run_process(*SHAPEX, *words.split(), stdin=f"r100 = {LOGO}", preexec_fn=close)
    assert result[:2] == expected
