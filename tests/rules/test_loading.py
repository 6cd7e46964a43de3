"""house_rules.toml, as people save it."""

import codecs
import json

import pytest

from harness.characters import BOOK, house
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Settings
from maple_shade.syntax.sheets import trait_name

SETTINGS = {
    "terrains": (
        ("forest", "urban", "indoors", "desert", "swamp", "snow", "water", "underground"),
        ("tundra",),
    ),
    "entity_kinds": (("ghost", "spirit", "demon", "angel"), ("wraith",)),
    "default_system": ("classic", "chronicles"),
    "threshold_from": (11, 10),
    "time_ratio": (1, 2.5),
    "paycheck_days": (7, 14),
    "ones_cancel_damage": (False, True),
    "taser_penalty": ("per_level", "flat"),
    "count_rounds": (False, True),
    "most_characters": (3, 1),
    "tactic_cost": (3, 0),
    "xp_approval": ((), ("power",)),
    "support_reaches": ("cell", "actors"),
}
CELLS = {
    "tactics": ("Exorcism", "ritual_dice", 3),
    "areas": ("apartment", "rooms", 6),
    "manifestations": ("Urged", "needs_host", True),
    "visibility": ("fog", "difficulty", 1),
    "threats": ("sniper", "difficulty", 9),
    "budgets": ("mortal", "freebies", 25),
    "ready_made": ("sniper", "vice", "Vain"),
    "traits": ("Willpower", "start", 3),
    "choices": ("Court", "any_text", True),
    "forms": ("crinos", "regenerates", False),
    "creatures": ("vampire", "lethal_soak", 7),
    "health": ("Hurt", "penalty", 0),
    "conditions": ("Cowed", "dice", -3),
    "resources": ("5", "paycheck", 2500),
    "gear": ("taser", "damage", 3),
    "maneuvers": ("kick", "damage", 2),
    "templates": ("thug", "creature", "ghoul"),
    "powers": ("Awe", "difficulty", 6),
}
SAVED = "# Café rules\nthreshold_from = 10\n\n[gear.taser]\ndamage = 3\n"


@pytest.mark.parametrize("name", [name for name in Settings.__struct_fields__ if name != "name"])
def test_every_setting_has_its_default_and_can_be_changed(name):
    default, changed = SETTINGS[name]
    assert getattr(house(f"{name} = {json.dumps(changed)}").settings, name) == changed
    assert getattr(load_rulebook().settings, name) == default


@pytest.mark.parametrize(
    "table",
    [
        name
        for name, rows in vars(BOOK).items()
        if rows and isinstance(rows, dict) and not name.startswith("read_")
    ],
)
def test_a_cell_of_any_table_can_be_changed_alone(table):
    name, key, value = CELLS[table]
    rows = getattr(house(f"[{table}.{name}]\n{key} = {json.dumps(value)}"), table)
    usual = getattr(load_rulebook(), table)
    changed = [
        (row, field, getattr(rows[row], field))
        for row in rows
        for field in rows[row].__struct_fields__
        if getattr(rows[row], field) != getattr(usual[row], field)
    ]
    assert changed == [(name, key, value)]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(codecs.BOM_UTF8 + SAVED.encode(), id="byte-order mark"),
        pytest.param(SAVED.replace("\n", "\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(SAVED.replace("\n", "\r").encode(), id="CR"),
        pytest.param(SAVED.encode("utf-16"), id="UTF-16"),
        pytest.param(SAVED.replace(" ", "\u00a0").encode(), id="no-break spaces"),
        pytest.param(SAVED.upper().replace("_", "-").encode(), id="capitals and hyphens"),
        pytest.param(SAVED.rstrip().encode(), id="no last newline"),
    ],
)
def test_the_file_loads_however_it_was_saved(content):
    book = load_rulebook(content)
    assert (book.settings.threshold_from, book.gear["taser"].damage) == (10, 3)


@pytest.mark.parametrize("content", [SAVED.encode("cp1252"), "tactic_cost = 1".encode("utf-16-le")])
def test_other_encodings_are_refused_by_name(content):
    with pytest.raises(Refusal, match="UTF-8"):
        load_rulebook(content)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("treshold_from = 10", "treshold_from: no such key. Did you mean threshold_from?"),
        ("[creature.elf]", "creature: no such key. Did you mean creatures?"),
        ("gear.taser.damge = 3", "gear.taser.damge: no such key. Did you mean damage?"),
        ('threshold_from = "10"', "threshold_from: expected a whole number, got text in quotes."),
        ("threshold_from = 10.5", "threshold_from: expected a whole number, got a number."),
        ("threshold_from = 9", "threshold_from: expected a whole number >= 10."),
        ("ones_cancel_damage = 1", "ones_cancel_damage: expected true or false"),
        ("time_ratio = nan", "time_ratio: expected a number"),
        ("paycheck_days = 0", "paycheck_days: expected a whole number >= 1."),
        ('taser_penalty = "falt"', 'taser_penalty: expected "'),
        (
            'default_system = "cofd"',
            'default_system: expected "classic" or "chronicles", not "cofd".',
        ),
        ("[gear.taser]\ntactic_cost = 1", "settings go above the first [table]"),
        ("gear = 5", "gear: expected a table"),
        ("[[gear.taser]]", "gear.taser: expected a table"),
        ("creatures.vampyre.lethal_soak = 7", "creatures.vampyre: a new entry needs body"),
        ('creatures.demon.forms = ["crinso"]', 'Did you mean "crinos"?'),
        ("traits.Willpower.start = 0", "traits.Willpower.start"),
        ("resources.rich = {starting=1, paycheck=1}", "resources.rich"),
        ('gear."a|b" = {kind="tool", price=1}', "gear.a|b: a name is"),
        ("taser_penalty = “flat”", "Curly quotes"),
        ("\n\nthreshold_from 10", "line 3"),
    ],
)
def test_a_bad_file_is_refused_by_key_and_cause(rules, cause):
    with pytest.raises(Refusal) as refused:
        house(rules)
    assert cause in str(refused.value)


def test_every_fault_is_named_at_once():
    with pytest.raises(Refusal) as refused:
        house("tactic_cost = -1\ntime_ration = 2\ngear.knife.price = true")
    keys = {reason.partition(":")[0] for reason in refused.value.reasons}
    assert keys == {"tactic_cost", "time_ration", "gear.knife.price"}


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("# A note\n\nTactic-Cost = -1", 3),
        ("[gear.knife]\nabout = '''\n[gear.axe]\nprice = 1\n'''\nprice = -1", 6),
        ("[gear]\naxe = { price = 1 }\nknife = { price = -1 }", 3),
        ("gear.axe.price = 1\n\n[gear.spork]\nprice = 1", 3),
        ('[templates.cop]\ngear = [\n  "taser",\n]\n[templates.cop.traits]\nLaw = -1', 6),
    ],
)
def test_a_fault_is_given_its_line(rules, line):
    with pytest.raises(Refusal, match=rf"\(line {line}\)$"):
        house(rules)


def test_staff_can_add_a_power():
    book = house('traits.Sorcery = {kind = "power"}')
    assert trait_name(book, "sorc") == "Sorcery"
    assert set(book.traits) == {*BOOK.traits, "Sorcery"}


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        ('forms.crinos.weapons."Tail Lash" = {}', "one word in lower case"),
        ('forms.crinos.weapons.claw.roll = ["Dextrity"]', 'Did you mean "Dexterity"'),
        ('creatures.vampire.weapons.bite.drains.pool = "Blod"', 'Did you mean "Blood"'),
        ('creatures.demon.shifting.free_to = ["mortl"]', 'Did you mean "mortal"'),
        ("traits.Celerity.extra_actions_cost.Blod = 1", 'Did you mean "Blood"'),
    ],
)
def test_a_slip_in_a_weapon_or_a_shift_is_named(toml, fault):
    with pytest.raises(Refusal, match=fault):
        house(toml)
