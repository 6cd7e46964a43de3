import random

from maple_shade.world.kernel import clock


def test_a_normal_game_keeps_pace_with_real_time(table, wall, settings):
    settings.MAPLE_REHEARSAL = False
    assert clock.read() == wall.now
    wall.now += 90
    assert clock.read() == wall.now


def test_ratio_and_pause_count_only_from_when_they_are_set(table, wall):
    st, start = table.st, clock.read()
    for line, passed in (
        ("+time/ratio 60", 0),
        ("+time/resume", 6000),
        ("+time/ratio 0.5", 6050),
        ("+time/advance 1h", 9700),
        ("+time/pause", 9700),
    ):
        st.type(line)
        wall.now += 100
        assert clock.read() - start == passed, line


def test_a_changed_setting_takes_effect_once(table, wall):
    table.st.type("+time/resume")
    table.house("time_ratio = 4")
    assert "4 times real time" in table.st.type("+time")
    table.st.type("+time/ratio 2")
    table.house("time_ratio = 4")
    assert "2 times real time" in table.st.type("+time")


def test_the_time_shown_never_runs_backwards_whatever_the_machines_clock_does(table, wall):
    chance, shown = random.Random(1), []
    lines = ["/pause", "/resume", "/resume", "/ratio 0.1", "/ratio 1000", "/advance 7s", ""]
    for _ in range(200):
        table.st.type(f"+time{chance.choice(lines)}")
        shown.append(clock.read() // 60)
        wall.now += chance.choice([0.3, 50, 4000, -0.3, -50, -86400])
        shown.append(clock.read() // 60)
    assert shown == sorted(shown)
    assert shown[0] < shown[-1]


def test_the_clock_runs_on_after_the_machines_is_set_back(table, wall):
    table.st.type("+time/resume")
    wall.now -= 86400
    reading = clock.read()
    wall.now += 100
    assert clock.read() == reading + 100


def test_nothing_depends_on_a_tick(table, wall):
    table.st.type("+time/resume")
    table.ann.type("+power Shroud=1 turn")
    wall.now += 600
    assert table.ann.type("+power") == "[Power] Shroud has ended.\nYou have no power running."
