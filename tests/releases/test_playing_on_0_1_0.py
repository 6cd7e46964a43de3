"""The game that release 0.1.0 backed up, restored by today's launcher and played on.

0.1.0/transcript.txt is all that had happened in it. Its clock is paused, and its settings turn
daily backups off, so nothing depends on today's date. The tests share the game, and only the last
lets more than a few IC minutes pass.
"""

import re
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import databases
from harness.live import Game
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]

FROZEN = Path(__file__).parent / "0.1.0"
PASSWORDS = dict.fromkeys(
    ["admin", "Sam", "Ann", "Cal", "Dee", "Eve", "Fay", "Gus"], "quiet-harbor-lantern"
) | {"Bob": "amber-kettle-orchard"}
ON_POSTGRES = ["postgresql.zip", "postgresql-newer-client.zip"]
BACKUPS = ON_POSTGRES if databases.POSTGRES else ["sqlite.zip"]


class Evening:
    """The restored game, with everyone logged in by their old password."""

    def __init__(self, game):
        self.game = game
        self.players = {name: game.connect(name, word) for name, word in PASSWORDS.items()}

    def __call__(self, name, line):
        self.players[name].heard()
        return flat(self.players[name].type(line))

    def heard(self, name):
        return flat(self.players[name].heard())

    def load(self, **faces):
        for name, loaded in faces.items():
            self("admin", f"+dice/load {name}={loaded}")

    def threw_just_those(self, *names):
        for name in names:
            assert "0 loaded dice left, 0 real dice thrown" in self("admin", f"+dice {name}")


@pytest.fixture(scope="module", params=BACKUPS)
def play(request, tmp_path_factory):
    with restoring(request.param, tmp_path_factory.mktemp("restored")) as evening:
        yield evening


@contextmanager
def restoring(backup, folder):
    game = Game(folder / "game", from_scratch=True)
    if databases.POSTGRES:
        game.environment["DATABASE_URL"] = databases.new_postgres()
    restored = game.launcher("restore", str(FROZEN / backup))
    assert restored.returncode == 0, restored.stderr
    try:
        game.up()
        yield Evening(game)
        assert "Traceback" not in game.server_log()
    finally:
        game.kill()


def test_an_old_cell_has_a_board_and_a_channel(play):
    assert "as Night Watch/1" in play("Eve", "+bbpost night/Tonight=Bring salt.")
    assert play("Eve", "+chat Ready?") == "[Cell: Night Watch] Eve: Ready?"
    assert "Night Watch" not in play("Gus", "+bbread") + play("Gus", "+cell/all")


def test_the_files_and_the_clock_are_as_they_were(play):
    for name in ("house_rules.toml", "town.toml"):
        assert (play.game.data.root / name).read_bytes() == (FROZEN / name).read_bytes()
    assert "2 Dec 2026" in play("Ann", "+time")


def test_a_password_that_had_been_changed_stays_changed(play):
    caller = play.game.dial()
    caller.send(f"connect Bob {PASSWORDS['Ann']}")
    assert "You become" not in caller.expect("(?i)incorrect|You become")


def test_sheets_money_and_habits_are_whole(play):
    sheet = play("Ann", "+sheet")
    assert re.search(r"Dowsing\W+2 \(Wells\)", sheet), sheet
    assert "the first night" in play("Ann", "+xp/all")
    assert "$2,960" in play("Ann", "+money"), "$3,000 for Resources 2, less a $40 machete."
    assert "naïve hat" in play("Bob", "look Ann")
    assert "Keeping still" in play("Sam", "+finger Cal")
    assert "Cal" in play("Fay", "+ignore")
    assert "Well met, Gus." in play("Dee", "greet Gus")
    assert "Rattled" in play("Sam", "+condition Acolyte")


def test_mail_boards_and_requests_can_be_read_and_answered(play):
    assert "Meet me at the café. Come alone." in play("Bob", "mail 1")
    assert "I will bring a friend." in play("Ann", "mail/next")
    play("Ann", "mail/reply 1=Then so will I.")
    assert "Then so will I." in play("Bob", "mail/next")
    assert "Third night running." in play("Gus", "+bbread Sightings/1")
    assert "Ask the miller." in play("Dee", "+myjobs 2")
    assert "Approve Gus" in play("Sam", "+jobs")
    assert "$3,000 to start" in play("Sam", "+approve Gus")


def test_old_rolls_are_explained(play):
    # Difficulty 10 is rolled at 9, and the house rules give it a threshold of 1.
    why = play("Ann", "+why 1")
    for part in ("2 Wits", "2 Dowsing", "9 9 9 2", "threshold", "2 successes"):
        assert part in why
    # Strength 3, 2 for the machete and 2 net successes.
    assert re.search(
        r"3 Strength.* \+2 .*machete.* \+2 .*net successes.* = 7", play("Ann", "+why 3")
    )


def test_old_entries_are_undone(play):
    journal = play("Sam", "+journal")
    for line, name, asks, before, after in (
        ("+hurt Acolyte", "Sam", "+health Acolyte", "2 lethal", "unhurt"),
        ("+money/grant Fay", "Fay", "+money", "$25", "$0"),
        ("+roll/wp 3", "Gus", "+sheet", "Willpower 7/8", "Willpower 8/8"),
    ):
        assert before in play(name, asks)
        entry = re.search(rf"(\d+), \w+: {re.escape(line)}", journal)[1]
        play("Sam", f"+undo {entry}")
        assert after in play(name, asks)


def test_the_round_is_finished_and_the_scene_goes_on(play):
    # Bob has Dexterity 3 + Brawl 3, less 2 for being Hurt under these house rules. His 2 successes
    # add to Strength 2 for damage, and Ann soaks with Stamina 2. Then both roll initiative.
    play.load(Bob="6 7 2 2  6 6 2 2  8", Ann="6 2  4")
    play("Bob", "+combat/full")
    told = play("Bob", "+combat/resolve")
    assert "Bob attacks Ann: 2 successes" in told
    assert "Ann takes 1 bashing" in told
    assert "Round 2. Initiative: Bob 10, Ann 9." in told, "8 + 3 + 1 - 2, and 4 + 3 + 2."
    play.threw_just_those("Ann", "Bob")

    play("Ann", "pose steps back.")
    play("Sam", "+combat/end")
    play("Ann", "+scene/stop")
    old_and_new = (
        "très lentement.*Put that down.*Bob takes 2 lethal.*Bob hits Ann: 1 bashing.*steps back"
    )
    assert re.search(old_and_new, play("Bob", "+scene/log 2"))


def test_old_logs_keep_their_readers_and_consents_and_can_be_searched(play):
    assert "Members Ann and Bob" in play("Bob", "+scene 2")
    assert "Scene 2, Words in the yard: 1 line" in play("Bob", "+scene/search TRES lent")
    assert "No scene that you can read" in play("Fay", "+scene/search machete")
    assert "no scene 2" in play("Fay", "+scene/log 2")
    assert "Scene 1, Market day" in play("Fay", "+scene/search market")
    assert "[Log] Roll #1: Ann, Wits + Dowsing" in play("Ann", "+scene/log 2")
    assert "once Bob agrees" in play("Ann", "+scene/share 2")
    # Dee's old consent stands, so a change of her own leaves it shared.
    play("Dee", "+scene/typo 1=twice=twice over")
    assert "twice over. (edited)" in play("Fay", "+scene/log 1")


def test_the_site_shows_the_scene_that_was_shared(play):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{play.game.url}/scenes/1/", timeout=60) as page:
        shown = page.read().decode()
    assert "counts her change twice" in shown
    assert "Café Falls" in shown


def test_the_ambush_is_fired_and_the_sniper_stays_hidden(play):
    play("Cal", "+ambush/aim")
    # Dexterity 3 + Firearms 2 and 2 turns of aim, undefended. A rifle's 8 dice and 1 success, and
    # Stamina 4 soaks lethal at 8. Then both roll initiative.
    play.load(Cal="6 2 2 2 2 2 2  6 6 6 6 2 2 2 2 2  5", Dee="8 7 2 2  5")
    play.heard("Dee")
    assert "shoots Dee: 3 lethal" in play("Cal", "+ambush/fire")
    play.threw_just_those("Cal", "Dee")
    felt = play.heard("Dee")
    assert "Sniper_6" in felt
    assert "Cal" not in felt


def test_the_warding_is_completed_on_time(play):
    # Each has 6 dice, less 1 for Rank and 1 for a new Tactic. Fay's 2 successes are dice for Eve.
    play.load(Fay="8 8 2 2", Eve="8 8 8 2 2 2")
    play("Sam", "+time/advance 14 minutes")
    assert "warded" not in play.heard("Eve")
    play("Sam", "+time/advance 1 minute")
    told = play.heard("Eve")
    assert "warded against Shade and its like for 3 days" in told
    assert "puts Shade out" in told
    play.threw_just_those("Eve", "Fay")
    assert "Willpower 5/6" in play("Fay", "+sheet"), "She paid at the start, and only then."


def test_payday_comes_by_the_house_rules(play):
    play("Sam", "+time/advance 12 days")
    assert "$3,410" not in play("Ann", "+money")
    play("Sam", "+time/advance 1 day")
    assert "$3,410" in play("Ann", "+money"), "$450, 14 days after her approval."


def test_old_entries_that_list_ids_are_shown_and_undone(tmp_path):
    with restoring(BACKUPS[0], tmp_path) as play:
        assert "+tactic/join" in play("Sam", "+journal 41")
        assert "attempt: parts +Fay" in play("Sam", "+journal 41")
        play("Sam", "+undo 42")
        assert "Fay secondary" in play("Eve", "+tactic"), "She is in it still."
        assert "is undone" in play("Sam", "+undo 41")
        assert "Fay secondary" not in play("Eve", "+tactic")
        assert "joins" in play("Fay", "+tactic/join")
        assert "Combat, round 1" in play("Ann", "+combat")
        for entry in (30, 29, 28, 27):
            assert "is undone" in play("Sam", f"+undo {entry}")
        assert "Combat, round 1" not in play("Ann", "+combat")


def test_its_town_and_house_rules_found_a_new_game(tmp_path):
    game = Game(tmp_path / "game")
    game.data.create()
    for name in ("house_rules.toml", "town.toml"):
        (game.data.root / name).write_bytes((FROZEN / name).read_bytes())
    try:
        game.up()
        admin = game.connect()
        assert "a café at the end" in flat(admin.type("look"))
        assert "Hall, Parlor" in flat(admin.type("+area")).replace(" and", ",")
        assert "Whispering" in admin.type("+entity Shade")
        admin.type("ladder")
        assert "120" in admin.type("+sightline")
    finally:
        game.kill()
