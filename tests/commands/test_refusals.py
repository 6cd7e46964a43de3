"""A line that is refused, or that fails half-way, changes nothing and tells nobody else."""

import pytest

from harness.table import flat
from maple_shade.world.kernel import actions

FOR_STORYTELLERS = """
    +sheet Bob | +stat Bob/dex=2 | +stat beats=4 | +stat experience=9 | +specialty Bob/dex=Quick
    +hurt Bob=1b | +heal Bob=1b | +heal 1b | +heal all | +health Bob | +health/dead Bob
    +health/revive me | +gain willpower | +approve me | +approve/revoke Bob | +condition Bob
    +condition/add me=Steadfast | +condition/resolve me=Shaken | +condition/remove me=Shaken
    +time/advance 1h | +time/ratio 2 | +time/pause | +time/resume | +timers Bob | +money Bob
    +money/grant me=5/luck | +money/take Bob=5/spite | +gear Bob | +gear/give me=rifle
    +gear/take Bob=knife | +gear/move Bob/knife=me | +npc | +npc/create Rocco | +npc/delete Bob
    +as Bob=say hi | +undo | +journal | +roll 1 against Bob/wp:1 | +roll 1 against Bob/shaken:1
"""
PLAYERS_MISTAKES = {
    "+roll dexterty + brawl": 'No trait "dexterty". Did you mean Dexterity?',
    "+roll dexterty + brawll": "Did you mean Brawl?",
    "+roll": "Type: +roll <pool>",
    "+roll dex +": "needs a trait or a number",
    "+roll dex 7": "vs 7 for a difficulty",
    "+roll 101": "at most 100 dice",
    "+roll/wp 60 + 50": "at most 100 dice",
    "+roll 3 vs 31": "from 1 to 30",
    "+roll " + "+".join("1" * 21): "at most 20 terms",
    "+roll 3 vs 7 vs 8": "given twice",
    "+roll 3 vs Bob": "+roll <pool> against <name>:<pool>",
    "+roll/cofd 3 vs 7": "no difficulty",
    "+roll/8/9 3": "Choose one",
    "+roll/s 3": "shaken, specialty or steadfast",
    "+roll/rotee 3": "Did you mean rote?",
    "+roll/wp 3=Nobody": 'No character "Nobody"',
    "+roll/wp 3 against Bob:dexterty": "Did you mean Dexterity?",
    "+roll 3 against me:3": "two different characters",
    "+roll 3 to 5": "+roll/extended",
    "+roll/extended 3": "to <successes>",
    "+roll/extended 3 against Bob:3 to 5": "Only a plain +roll",
    "+roll/steadfast 3": "Steadfast",
    "+odds 3 against Bob:3": "Only a plain +roll",
    "+chance 3": "takes nothing",
    "+lucky": "no roll",
    "+why 7": "no roll #7",
    "+rule dices": "Did you mean dice?",
    "+rol 3": "Did you mean +roll?",
    "+stat dex=3, str=99": "Strength must be",
    "+stat dex=3, brawl": "needs an = and a value",
    "+stat creature=vampyre": "Did you mean vampire?",
    "+shift crinos": "no other form",
    "+hurt 2": "bashing, lethal or aggravated",
    "+hurt -2l": "from 1 to 100",
    "+spend willpower=3": "needs 3 points of Willpower, and has 2",
    "+spend willpower=-1": "from 1 to 100",
    "+spend $20=pie": "+money",
    "+power Shroud=0 turns": "from 1 to",
    "+power Shroud=3 turns, flight": 'No effect "flight"',
    "+power/end Shroud": "no power running",
    "+money/spend 3.000=pie": '"3.000" is ambiguous',
    "+money/spend 5=pie": "has $0",
    "+buy rifle": "Firearms License. The rifle costs $800, and Ann has $0.",
    "+wield knife": "+gear lists",
    "say " + "x" * 7997: "at most 8,000 characters",
    "page Nobody=hi": 'No character "Nobody"',
}
STORYTELLERS_MISTAKES = {
    "+storyteller Bob": "Only an admin",
    "+time/advance -1h": "never runs backwards",
    "+time/advance 3": "not a duration",
    "+time/ratio 0": "+time/pause",
    "+time/pause": "already paused",
    "+time/pause/resume": "Choose one",
    "+heal Bob=1b": "has 0 bashing",
    "+heal Bob=all": "no wounds",
    "+gain Bob/willpower": "nothing to regain",
    "+condition/add Bob=Cowed/Nobody": "No character",
    "+condition/resolve Bob=Shaken": "no such Condition",
    "+money/grant Bob=5": "<reason>",
    "+money/take Bob=5/fine": "has $0",
    "+npc/create Bob": "taken",
    "+npc/create Rocco=thugg": "Did you mean thug?",
    "+npc/delete Bob": "not an NPC",
    "+as Bob=say hi": "not an NPC",
    "+undo": "Nothing has been done",
    "+undo 99": "no entry 99",
}


def assert_refused(table, player, mistakes):
    bob = table.bob
    table.load(player.name, 5, 5, 5)
    before = table.snapshot()
    for line, cause in mistakes.items():
        assert cause in flat(player.type(line)), line
        assert table.snapshot() == before, line
        assert bob.heard() == "", line


@pytest.mark.parametrize("rehearsal", [True, False])
def test_what_takes_a_storyteller(table, settings, rehearsal):
    settings.MAPLE_REHEARSAL = rehearsal
    table.ann.type("+hurt 1b")
    if not rehearsal:
        table.st.type("+time/pause")
    lines = [line.strip() for line in FOR_STORYTELLERS.strip().replace("\n", "|").split("|")]
    assert_refused(table, table.ann, dict.fromkeys(lines, "Only a storyteller"))


def test_a_builder_is_no_storyteller(table):
    assert "Only a storyteller" in table.player("Bea", "Builder").type("+undo")


def test_a_players_mistakes(table):
    assert_refused(table, table.ann, PLAYERS_MISTAKES)


def test_a_storytellers_mistakes(table):
    assert_refused(table, table.st, STORYTELLERS_MISTAKES)


def test_a_line_of_the_longest_length_is_taken(table):
    assert table.ann.type("say " + "x" * 7996).count("x") == 7996


def test_an_error_at_the_last_moment_changes_nothing(table, monkeypatch):
    st, bob = table.st, table.bob
    st.type("+money/grant me=100/wages")
    table.load("Sam", 5, 5, 5)
    before = table.snapshot()
    journal = actions._journal

    def failing(recording):
        journal(recording)
        raise OSError("The disk is full.")

    monkeypatch.setattr(actions, "_journal", failing)
    for line in (
        "+roll/wp 3",
        "+roll 1 against Bob:1",
        "+hurt Bob=9l",
        "+buy knife",
        "+approve Bob",
        "+npc/create Rocco=thug",
        "+time/advance 1 week",
        "+undo",
        "say Hello.",
        "setdesc Tall.",
    ):
        with table.expecting_errors():
            reply = st.type(line)
        assert reply.startswith("The game made a mistake"), line
        assert "disk" not in reply
        assert (table.snapshot(), bob.heard()) == (before, ""), line
    assert [body.key for body in table.room.contents] == ["Sam", "Bob"]
    assert not st.body.db.desc
