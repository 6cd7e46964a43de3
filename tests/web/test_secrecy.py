"""Ann, a nosy mortal, learns nothing of what Bob is: not in the game, the panel or the site."""

import json
import re

import pytest

from harness.characters import BOOK
from harness.commands import ours
from harness.table import flat
from maple_shade.rules import creatures
from maple_shade.rules.character import Character
from maple_shade.rules.dice import FairDice
from maple_shade.rules.terms import Tally, Term, Topic
from maple_shade.wording.rolls.lines import Sight, tally_words
from maple_shade.world.models import Scene, StoredRoll

pytestmark = pytest.mark.slow

CREATURES = [name for name in BOOK.creatures if name != "human"]
EVERYONE = " or ".join(CREATURES)
HOUSE = f"""
[gear."odd charm"]
kind = "tool"
price = 1
effects = [
  "+1 die against {EVERYONE}",
  "+1 die to soak against {EVERYONE}",
  "+1 difficulty to incoming attack against {EVERYONE}",
]
[powers.Leech]
reach = "sight"
roll = "Wits"
difficulty = "Humanity + Gnosis + 3"
on_target = ["1 lethal fire"]
[powers.Sap]
reach = "sight"
on_target = ["lose 1 Blood", "lose 1 Rage", "lose 1 Faith", "lose 1 Quintessence"]
"""
PLAIN = "str=2, dex=2, stamina=2, willpower=5, brawl=1, firearms=1"
TELLS = ("torpor", "halved", "undead", "odd charm")
"""Ann has the charm. That it counted would say that Bob is no human."""

PROBES = """
look | look Bob | +finger Bob | +sheet Bob | +bg Bob | +chargen Bob | +xp Bob | +xp/queue Bob
+health Bob | +heal Bob=1l | +hurt Bob=1l | +effect Bob | +condition Bob | +timers Bob | +gear Bob
+stat Bob/clan=Brujah | +stat Bob/form=crinos | +stat Bob/gift=Odd 1 | +gain Bob/blood
+odds 3 at Bob | +odds 3 at Bob using odd charm | +odds use leech on Bob | +odds attack Bob
+roll 1 against Bob:blood | +roll 1 against Bob:courage | +roll 1 against Bob:arete
+roll/private 3 at Bob | +roll/private/extended 3 to 1 at Bob | +rollfor Bob=gnosis
+npc | +cell Bob
+use sap on Bob | +declare drain Bob | +as Bob=+sheet | +degeneration Bob | +journal Bob
"""
ROUND = ("Bob> +declare pass", "Ann> +declare {}", "Sam> +combat/resolve", "Ann> +combat")
EVENING = [
    *("Ann> +scene/start Prying", "Bob> +allow Ann", "Ann> +cell/create Vigil"),
    *("Ann> +cell/invite Bob", "Bob> +cell/join Vigil", "Ann> +cell", "Ann> +where", "Ann> who"),
    *(f"Bob> +spend {pool}" for pool in ("blood", "rage", "faith", "gnosis", "glamour")),
    *("Sam> +gain Bob/blood", "Sam> +xp/award Ann, Bob=30/play", "Bob> +xp/spend auspex"),
    *(
        "Bob> +boost strength",
        "Bob> +feed/herd",
        "Bob> +feed",
        "Bob> +frenzy 6",
        "Sam> +degeneration Bob",
        "Bob> +bg/set A vampire and a mage.",
        "Bob> +cast forces 1",
        "Bob> +cast wayfare 1=actor",
        "Bob> +cast flame 1=stamina + survival",
        "Bob> +roll strength",
        "Bob> +roll appearance",
    ),
    *(
        "Ann> +roll 2 against Bob:strength",
        "Ann> +use sap on Bob",
        "Bob> +hurt 1b",
        "Bob> +heal 1b",
    ),
    *("Sam> +damage Bob=4 lethal bullet", "Bob> +hurt 1b", "Sam> +heal Bob=all"),
    *("Sam> +damage Bob=3 lethal silver", "Sam> +damage Bob=2 aggravated", "Sam> +heal Bob=all"),
    *("Cal> +roll 2 at Bob", "Sam> +combat/start Ann, Bob, Cal", "Cal> +declare attack Bob"),
    *(line.format("shoot Bob") for line in ROUND),
    *("Sam> +heal Bob=all", "Bob> +declare attack Cal", "Bob> +declare/extra attack Cal"),
    *("Ann> +declare pass", "Cal> +declare pass", "Sam> +combat/resolve", "Ann> +combat"),
    *("Sam> +damage Bob=12 lethal unsoakable", "Ann> +combat", "Ann> +declare attack Bob"),
    *("Ann> look", "Ann> look Bob", "Sam> +combat/end", "Ann> +roll 2 against Bob:strength"),
    *("Sam> +hurt Bob=1l", "Sam> +apply Bob=heal 1 lethal", "Sam> +time/advance 2 days"),
    *("Ann> +rolls", "Ann> +rolls Bob", "Ann> +missed", "Ann> +scene/log"),
]


@pytest.fixture(autouse=True)
def even_dice(table, monkeypatch):
    """Every other die succeeds, so that blows land and some damage gets through."""
    monkeypatch.setattr(FairDice, "throw", lambda _, count: tuple([9, 2] * count)[:count])
    table.house(HOUSE)
    for player in (table.ann, table.bob, table.cal):
        table.st.type(f"+stat {player.name}/{PLAIN}")


def become(table, creature):
    """Bob gets every choice and trait of that creature's. Returns their names, and its own."""
    who = creatures.become(Character(BOOK), creature)
    chosen = {
        name: next(iter(creatures.options_of(who, BOOK.choices[name])), "Lamplighter")
        for name in who.kind.choices
    }
    traits = [name for name, owners in BOOK.creature_index.owners.items() if creature in owners]
    rated = [name for name in traits if BOOK.traits[name].kind != "learned"]
    values = [*(f"{name}={one}" for name, one in chosen.items()), *(f"{name}=2" for name in rated)]
    reply = table.st.type(f"+stat Bob/{', '.join([f'creature={creature}', *values, PLAIN])}")
    assert table.bob.character.creature == creature, reply
    # The panel's clock and the site's footer have two of these words for everyone.
    return {creature, *chosen.values(), *traits, *who.kind.forms, *TELLS} - {"Time", "Paradox"}


def _but_templates(parts):
    """A runner is offered every template, whoever is there."""
    return json.dumps(parts).replace(json.dumps([[name, name] for name in BOOK.templates]), "")


def named(secrets, text):
    return [name for name in secrets if re.search(rf"\b{re.escape(name)}\b", flat(text))]


@pytest.mark.parametrize("creature", CREATURES)
def test_an_evening_beside_them_names_nothing_of_theirs(table, wire, visit, creature):
    ann, secrets = table.ann, become(table, creature)
    for gift in ("Ann=heavy pistol", "Cal=odd charm"):
        table.st.type(f"+gear/give {gift}")
    ann.type("+wield heavy pistol")
    seen = [("the panel", json.dumps(wire.watch(ann)))]
    for step in EVENING:
        name, line = step.split("> ")
        table.player(name).send(line)
        seen += [(step, ann.heard()), (f"the panel, at {step}", _but_templates(wire.parts(ann)))]
    seen += [(one.label, ann.type(f"+why {one.label}")) for one in StoredRoll.objects.all()]
    for address in ("/", "/rolls/", "/sheet/", f"/scenes/{Scene.objects.get().pk}.txt"):
        seen.append((address, visit(address, ann).content.decode()))
    everything = flat(" ".join(text for _, text in seen))
    for proof in ("shoots at Bob", "Bob attacks Cal", "to soak lethal", "Bob is down"):
        assert proof in everything
    assert [(where, found, text) for where, text in seen if (found := named(secrets, text))] == []


@pytest.mark.parametrize("creature", CREATURES)
def test_a_question_about_them_has_the_same_answer_as_about_a_human(table, creature):
    def answers():
        lines = (line.strip() for line in re.split(r"[|\n]", PROBES.strip()))
        return {line: re.sub(r"#\d+|\d+s\b", "", table.ann.type(line)) for line in lines}

    table.st.type("+gear/give Ann=odd charm")
    of_a_human = answers()
    become(table, creature)
    assert answers() == of_a_human


@pytest.mark.parametrize("creature", ["vampire", "werewolf", "mage"])
def test_no_form_of_any_command_names_what_they_are(table, creature):
    ann, secrets = table.ann, become(table, creature)
    own = {creature, *table.bob.character.choices.values()} & secrets
    for command in ours(ann):
        if command.key.startswith("+") and command.key != "+tutorial":
            for verb in ("", *(f"/{verb}" for verb in getattr(command, "verbs", ()))):
                line = f"{command.key}{verb} Bob"
                assert named(own, ann.type(line)) == [], line


@pytest.mark.parametrize(
    ("creature", "damage", "seen", "truth"),
    [
        ("vampire", "5 lethal bullet", "takes 2 lethal", "2 bashing, being halved"),
        ("vampire", "3 bashing", "takes 1 bashing", "1 bashing, being halved"),
        ("vampire", "2 lethal fire", "takes 2 lethal", "2 aggravated"),
        ("werewolf", "2 lethal silver", "takes 2 lethal", "2 aggravated"),
    ],
)
def test_only_the_victim_and_storytellers_learn_what_a_wound_truly_is(
    table, creature, damage, seen, truth
):
    table.st.type(f"+stat Bob/creature={creature}")
    assert truth in flat(table.st.type(f"+damage Bob={damage}"))
    assert truth in flat(table.bob.heard())
    heard = flat(table.ann.heard()) + flat(table.ann.type("+rolls"))
    assert seen in heard
    assert truth not in heard


def test_torpor_shows_only_to_the_sleeper_and_storytellers(table):
    table.st.type("+stat Bob/creature=vampire")
    table.st.type("+combat/start Ann, Bob, Cal")
    table.st.type("+hurt Bob=9l")
    assert "You are in torpor" in table.bob.heard()
    trackers = [one.type("+combat") for one in (table.bob, table.st, table.ann)]
    assert ["in torpor" in flat(one) for one in trackers] == [True, True, False]


def test_an_effect_against_a_creature_counts_where_its_target_sees_the_roll(table):
    table.st.type("+stat Bob/creature=vampire")
    table.st.type("+gear/give Ann=odd charm")
    for line in ("+roll 2 at Bob", "+roll 2 at Bob=Bob", "+roll/extended 2 to 1 at Bob"):
        assert " at Bob" in table.ann.type(line)
        assert "+1 odd charm" in flat(table.ann.type("+why"))


def test_a_soak_that_was_stored_with_no_cover_gets_one():
    stored = Tally.of(Term(6, "for a vampire", Topic.SOAK))
    assert tally_words(stored, Sight.ONLOOKER) == "6 for their kind (soak)"
    assert tally_words(stored, Sight.ROLLER) == "6 for a vampire (soak)"
