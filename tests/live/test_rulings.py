"""A death, a unique item and a storyteller's rolls, on a real server."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_death_outlasts_a_reload_and_can_be_undone(game):
    admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    admin.type("+health/dead Ann")
    assert "You can still use ooc" in flat(ann.heard())
    game.reload()
    assert "Ann is dead, and cannot speak" in ann.type("say Boo")
    assert "cannot go anywhere" in ann.type("+ooc")
    assert "Dead: Ann" in bob.type("look")
    ann.type("ooc Good scene.")
    assert "Good scene." in bob.heard()
    admin.type("+undo")
    assert 'Ann says, "Boo"' in ann.type("say Boo")


def test_unique_gear_counts_in_a_secret_roll(game):
    game.data.house_rules.write_text(
        '[gear."owl stone"]\nkind = "tool"\nunique = true\neffects = ["+2 dice to Alertness"]\n'
    )
    game.reload()
    admin, cal = game.connect(), game.create("Cal")
    assert "No item" in cal.type("+buy owl stone")
    for line in ("+gear/give Cal=owl", "+stat Cal/alertness=1", "+dice/load Cal=7 7 7"):
        admin.type(line)
    assert "unique; +2 dice to Alertness" in flat(cal.type("+gear"))
    assert admin.type("+rollfor/secret Cal=alertness").endswith("7 7 7 -> 3 successes")
    assert cal.heard() == ""
    admin.type("+rollfor Cal=alertness")
    assert "[Roll #1] Cal (rolled by admin)" in cal.heard()
