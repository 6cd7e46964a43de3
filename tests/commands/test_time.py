from harness.table import flat


def test_a_power_loses_a_turn_for_each_whole_ten_minutes(table):
    ann, st = table.ann, table.st
    ann.type("+power Shroud=3 turns")
    assert ann.type("+power") == "Shroud: 3 turns (30 minutes)"
    st.type("+time/advance 9m")
    assert ann.type("+power") == "Shroud: 3 turns (21 minutes)"
    st.type("+time/advance 1m")
    assert ann.type("+power") == "Shroud: 2 turns (20 minutes)"
    st.type("+time/advance 20m")
    assert ann.heard().startswith("[Power] Shroud has ended.\n[Time] 20 minutes on")


def test_a_power_changes_rolls_until_it_is_ended(table):
    ann = table.ann
    ann.type("+power Might=2 turns, strength +2")
    assert "+2 Might (turns) = 3" in ann.type("+odds str")
    ann.type("+power/end mi")
    assert "Might" not in ann.type("+odds str")


def test_bashing_heals_worst_level_first(table):
    ann = table.ann
    ann.type("+hurt 7b")
    for left, hours in zip(range(6, -1, -1), (12, 6, 3, 1, 1, 1, 1), strict=True):
        table.st.type(f"+time/advance {hours * 60 - 1}m")
        assert ann.character.wounds.bashing == left + 1
        table.st.type("+time/advance 1m")
        assert ann.character.wounds.bashing == left


def test_a_point_of_willpower_returns_each_day(table):
    ann = table.ann
    ann.type("+stat willpower=5")
    ann.type("+spend willpower=3")
    table.st.type("+time/advance 2 days 23 hours")
    assert ann.character.points("Willpower") == 4
    table.st.type("+time/advance 1 week")
    assert ann.character.points("Willpower") == 5


def test_a_condition_that_runs_out_earns_nothing(table):
    ann = table.ann
    table.st.type("+condition/add Ann=Demoralized")
    table.st.type("+time/advance 1 week")
    assert "Demoralized has run out" in ann.heard()
    assert (ann.character.conditions, ann.character.beats) == ((), 0)


def test_timers_are_listed_soonest_first(table):
    ann = table.ann
    table.st.type("+approve Ann")
    for line in ("+spend willpower", "+hurt 1b", "+power Shroud=3 turns"):
        ann.type(line)
    rows = [flat(row) for row in ann.type("+timers").splitlines()[2:]]
    starts = ("Shroud ends 30 minutes", "A wound heals 1 hour", "Willpower returns 1 day", "Payday")
    assert all(row.startswith(start) for row, start in zip(rows, starts, strict=True))


def test_news_waits_for_the_next_login_and_is_told_once(table):
    ann, st = table.ann, table.st
    ann.type("+stat resources=1")
    ann.type("+hurt 1l")
    st.type("+approve Ann")
    ann.log_out()
    st.type("+time/advance 8 days")
    news = ann.log_in()
    assert 0 < news.index("You heal 1 lethal level") < news.index("you are paid $200")
    ann.log_out()
    assert "paid" not in ann.log_in()


def test_a_long_absence_gives_only_the_latest_news(table):
    table.ann.type("+stat resources=1")
    table.st.type("+approve Ann")
    table.ann.log_out()
    table.st.type("+time/advance 70 weeks")
    news = table.ann.log_in()
    assert (news.count("Payday"), "10 older notices" in news) == (60, True)
