"""The point that a night costs. A rehearsal's clock starts at noon, and night falls at 18:00."""

import evennia
import pytest

from harness.table import flat
from maple_shade.world.models import Hunger


def blood(table):
    return table.ann.character.points("Blood")


def advance(table, span):
    table.admin.type(f"+time/advance {span}")


def test_someone_who_is_on_pays_at_nightfall_and_not_again_at_login(night):
    advance(night, "5 hours")
    assert blood(night) == 12
    advance(night, "1 hour")
    assert "A new night costs you 1 point: Blood 11/12" in flat(night.ann.heard())
    assert "[Blood]" not in night.cal.heard()
    night.ann.log_out()
    advance(night, "23 hours")
    assert "A new night" not in night.ann.log_in()
    advance(night, "1 hour")
    assert blood(night) == 10


def test_nights_away_cost_one_point_in_all(night):
    night.ann.log_out()
    advance(night, "30 days")
    assert blood(night) == 12
    assert flat(night.ann.log_in()).count("A new night costs you 1 point") == 1
    night.ann.log_out()
    night.ann.log_in()
    assert blood(night) == 11


def test_nights_that_the_clock_is_moved_past_are_free(night):
    advance(night, "365 days")
    assert blood(night) == 11


def test_a_night_that_falls_during_a_reload_is_paid_once_the_sessions_are_back(night):
    session = evennia.SESSION_HANDLER.pop(night.ann.session.sessid)
    advance(night, "6 hours")
    evennia.SESSION_HANDLER[session.sessid] = session
    assert blood(night) == 12
    advance(night, "1 minute")
    assert blood(night) == 11


def test_the_last_point_stays(night):
    night.ann.type("+spend blood=11")
    advance(night, "1 day")
    assert "finds you starving: Blood 1/12" in flat(night.ann.heard())


def test_no_undo_gives_a_night_back_or_has_it_paid_twice(night):
    night.ann.log_out()
    advance(night, "1 day")
    night.cal.type("+hurt 1b")
    night.ann.log_in()
    night.st.type("+undo")
    assert (night.cal.character.wounds.total, blood(night)) == (0, 11)
    night.ann.type("+boost str")
    night.st.type("+undo")
    night.ann.log_out()
    night.ann.log_in()
    assert blood(night) == 11


def test_being_made_a_vampire_can_be_undone_and_then_costs_nothing(night):
    night.st.type("+stat Cal/creature=vampire")
    night.st.type("+undo")
    assert night.cal.character.creature == "human"
    advance(night, "1 day")
    assert "[Blood]" not in night.cal.heard()


def test_a_vampire_from_before_the_rule_pays_from_the_night_after_their_return(night):
    night.ann.log_out()
    Hunger.objects.get().delete()
    night.ann.log_in()
    assert blood(night) == 12
    advance(night, "1 day")
    assert blood(night) == 11


@pytest.mark.parametrize("line", ["+hurt Ann=8l", "+health/dead Ann"])
def test_the_dead_and_those_in_torpor_pay_nothing(night, line):
    night.st.type(line)
    advance(night, "1 day")
    assert blood(night) == 12


def test_nor_do_the_unapproved(night, settings):
    assert night.admin
    settings.MAPLE_REHEARSAL = False
    advance(night, "1 day")
    assert blood(night) == 12


def test_a_house_can_turn_it_off(night):
    night.house("creatures.vampire.feeding.nightly = 0")
    advance(night, "1 day")
    assert blood(night) == 12


def test_it_does_not_use_up_a_fights_limit(night):
    night.st.type("+combat/start Ann, Cal")
    advance(night, "6 hours")
    night.ann.type("+boost str")
    assert blood(night) == 10
