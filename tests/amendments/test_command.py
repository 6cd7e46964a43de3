"""+houserule, as an admin types it."""

import tomllib

import pytest

from harness.table import flat
from maple_shade.world import house_rules
from maple_shade.world.kernel import clock
from maple_shade.world.models import RulesVersion

OWLSIGHT = 'traits.Owlsight={ kind = "merit", cost = 1, effects = ["+2 dice to Perception"] }'


def typed(table, rest):
    return flat(table.admin.type(f"+houserule{rest}"))


def test_a_new_merit_changes_the_next_roll(table, file):
    assert "traits.Owlsight: added, with" in typed(table, f"/set {OWLSIGHT}")
    table.admin.type(f"+stat {table.ann.name}/Owlsight=1")
    table.load("Ann", 7, 7, 7)
    assert "3 successes" in table.ann.type("+roll perception")
    table.thrown("Ann")
    assert file.read_text() == (
        '[traits.Owlsight]\nkind = "merit"\ncost = 1\neffects = ["+2 dice to Perception"]\n'
    )
    assert house_rules.last_good().read_bytes() == file.read_bytes()


@pytest.mark.parametrize(
    "key",
    [
        "tactics.Moral Support.lapse_days",
        'tactics."Moral Support".lapse_days',
        "TACTICS.'moral support'.Lapse_Days",
        "tactics . “Moral Support” . lapse days ",
    ],
)
def test_a_key_is_read_however_it_is_spelt(table, file, key):
    assert "lapse_days is now 9 (was 7)" in typed(table, f"/set {key}=9")
    assert file.read_text() == '[tactics."Moral Support"]\nlapse_days = 9\n'


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ('"a=b / c|rd {e} $f(g) %r #h"', "a=b / c|rd {e} $f(g) %r #h"),
        ("“a hunter’s”", "a hunter's"),
        ('"the “Bull”"', "the “Bull”"),
        ("'say \"when\"'", 'say "when"'),
        (r'"a \\ and a \""', 'a \\ and a "'),
    ],
)
def test_a_value_is_stored_as_it_was_meant(table, file, value, meant):
    typed(table, f"/set gear.knife.about={value}")
    assert house_rules.book().gear["knife"].about == meant
    assert tomllib.loads(file.read_text()) == {"gear": {"knife": {"about": meant}}}


def test_an_entry_is_replaced_and_a_whole_table_keeps_its_other_entries(table):
    typed(table, f"/set {OWLSIGHT}")
    said = typed(table, '/set traits.owlsight={ Kind = "merit", cost = 2 }')
    assert "effects is now none (was +2 dice to Perception); cost is now 2 (was 1)" in said
    assert "replace all of traits.Owlsight, which needs kind" in typed(
        table, "/set traits.owlsight={cost=3}"
    )
    typed(table, '/set traits={ Riding = { kind = "skill" } }')
    assert {"Owlsight", "Riding"} <= set(house_rules.book().traits)


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("/set", "Something is missing. Type: +houserule/set <key>=<value>"),
        ("/set tactic_cost", "Something is missing"),
        ("/set tactic_cots=4", '"tactic_cots". Did you mean tactic_cost?'),
        ("/set KNIFE.price=4", "Did you mean gear.knife.price?"),
        ("/set gear/knife/price=4", "dots between its parts"),
        (" zzz", '"zzz". +houserule lists them.'),
        ('/set gear.knife.kind="Sharp"', 'or "tool", not "Sharp".'),
        ("/set gear.knife.price=$1,000", "Write $1,000 in bare digits."),
        ("/set gear.knife={ price = 4, }", "no comma before its closing }"),
        ("/set gear.knife={ price = 4 damage = 2 }", "A comma is missing"),
        ("/set tactic_cost=400", "tactic_cost: expected a whole number <= 100."),
        ("/set tactic_cost.low=4", 'tactic_cost holds one value, and no "low".'),
        ("/set geer.knife.price=4", 'no setting or table "geer". Did you mean gear?'),
        ("/set gear.knife.prise=4", "gear.knife.prise: no such key. Did you mean price?"),
        ("/set gear.knfe.price=4", "gear.knfe: a new entry needs kind."),
        ("/set gear..price=4", "has an empty part"),
        ('/set gear."knife.price=4', "must enclose one whole part"),
        ("/set gear=4", "gear: expected a table"),
        ("/set gear.knife=4", "gear.knife: expected a table"),
        ("/set gear.knife={ price = 4, Price = 5 }", '"price" is given twice'),
        ("/set default_system=chronicles", 'text in quotes: "chronicles"'),
        ("/set gear.x={ kind = melee, price = 4 }", 'text in quotes: "melee"'),
        ("/set gear.x={ price: 4 }", 'A table has "=" where that has ":"'),
        ("/set gear.x={ price = 4", "A { is never closed"),
        ('/set gear.knife.about="sharp', "never closed"),
        ('/set gear.knife.about="sharp" edge', "Something follows its end: edge"),
        ("/set ones_cancel_damage=True", "Write True in lower case"),
        ("/set time_ratio=nan", "time_ratio: expected a number"),
        ("/set tactic_cost=" + "[" * 2000, "at most 8 deep"),
        ('/set traits.Lucky.effects=["-2 dificulty to Perception"]', "dificulty"),
        ("/remove gear.knife", "do not set gear.knife"),
        ("/remove gear.knfe", 'gear has no "knfe". Did you mean knife?'),
        ("/revert 7", "no version 7"),
        ("/revert last", 'not "last"'),
        ("/history 7", "no version 7"),
        ("/reload", "in force as it stands"),
        (" tactic_cost=4", "type: +houserule/set"),
        (" gear.knife.prise", 'gear.knife has no "prise". Did you mean price?'),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(table, file, rest, said):
    book, _ = house_rules.book(), table.admin
    before = table.snapshot()
    reply = typed(table, rest)
    assert said in reply
    assert "(line" not in reply
    assert (house_rules.book(), table.snapshot(), [*file.parent.iterdir()]) == (book, before, [])


def test_reading_shows_what_could_be_typed_and_what_is_built_in(table):
    assert "They change nothing yet." in typed(table, "")
    typed(table, "/set gear.knife.price=45")
    assert "gear.knife: price is now 45 (was 30)." in typed(table, "")
    assert 'kind = "melee" price = 45 (built in: 30) damage = 1' in typed(table, " GEAR.Knife")
    assert typed(table, " gear.knife.price") == "gear.knife.price = 45 Built in: 30"
    assert "Changed knife Built in silver knife," in typed(table, " gear")
    assert typed(table, " default_system") == 'default_system = "classic"'


def test_removing_brings_back_what_is_built_in(table, file):
    table.house("# Ours.\n")
    typed(table, "/set gear.knife.price=45")
    assert "price is now 30 (was 45)" in typed(table, "/remove gear.KNIFE.price")
    assert file.read_text() == "# Ours.\n"


def test_history_and_revert(table, file):
    table.house("tactic_cost = 4  # steep\n")
    assert "To take it back: +houserule/revert 1" in typed(table, "/set tactic_cost=5")
    assert "say that already" in typed(table, "/set tactic_cost=5")
    assert "For the one before: +houserule/revert 1" in typed(table, "/revert 2")
    assert "tactic_cost is now 4 (was 5)" in typed(table, "/revert 1")
    assert file.read_text() == "tactic_cost = 4  # steep\n"
    history = typed(table, "/history")
    assert "Admin: +houserule/set tactic_cost=5 Settings: tactic_cost is now 5 (was 4)." in history
    assert "Version 3 (in force)" in history


def test_a_power_affects_those_who_have_it(table):
    table.ann.type("+stat creature=vampire, potence=2")
    table.bob.type("+stat creature=vampire, potence=1")
    assert "It affects Ann. To" in typed(table, "/set powers.Chill={ needs = { potence = 2 } }")
    assert "It affects Ann and Bob." in typed(table, "/set powers.chill.needs.potence=1")
    said = typed(table, "/set powers.Hex={ learned = true }")
    assert "in force. powers.Hex: added, with learned yes. To" in said


def test_undo_points_to_revert(table):
    typed(table, "/set tactic_cost=5")
    assert "+houserule/revert" in flat(table.st.type("+undo"))
    assert "new: version of the house rules" in flat(table.st.type("+journal"))
    assert (house_rules.book().settings.tactic_cost, RulesVersion.objects.count()) == (5, 2)


def test_the_clock_follows_at_once_and_storytellers_are_told(table):
    sam, ann = table.st, table.ann
    typed(table, "/set time_ratio=4")
    assert clock.state().ratio == 4
    assert sam.heard() == "[Rules] Admin has changed time_ratio. See +rule house."
    assert ann.heard() == ""


def test_a_storyteller_may_not(table, file):
    assert "Only an admin" in table.st.type("+houserule/set tactic_cost=5")
    assert not file.exists()
