"""The rule pages, in the game and in the docs."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from harness.characters import BOOK, house
from maple_shade.rules.terms import Topic
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.kernel.rule_pages import (
    Paragraph,
    docs_page,
    page,
    read_page,
    summary,
    written_topics,
)
from maple_shade.wording.layout import Screen, render

ROOT = Path(__file__).parents[2]
each_page = pytest.mark.parametrize("topic", written_topics())


def shown(topic, book=BOOK, linear=False):
    return re.sub(r"\|[a-z]", "", render(page(book, topic), Screen(linear=linear)))


def test_the_docs_are_in_step_with_the_pages():
    written = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    mend = "python -m maple_shade.wording.kernel.rule_pages > docs/rules.md"
    assert written == docs_page(BOOK), mend


def test_every_file_is_the_page_of_a_topic():
    names = {file.name for file in (files("maple_shade.rules") / "pages").iterdir()}
    assert names == {f"{topic.replace(' ', '_')}.md" for topic in written_topics()}


@each_page
def test_a_page_fits_the_screen_with_nothing_left_to_fill_in(topic):
    text = shown(topic)
    assert not re.search(r"^  .{77}", text, re.MULTILINE)
    assert not re.search(r"\$[a-z{]|`", text)


@each_page
def test_a_page_has_a_summary_then_marked_rules_then_commands(topic):
    _, opening, *rules, closing = (block for block in page(BOOK, topic) if block)
    assert opening == summary(topic)
    assert re.search(r"[+/][a-z]", closing)
    for paragraph in (block for block in rules if isinstance(block, str)):
        assert paragraph.startswith(("House. ", "Base. ", "Ruling. ", "- "))


@pytest.mark.parametrize(
    ("topic", "rules", "words"),
    [
        (Topic.DICE, 'default_system = "chronicles"', "throws chronicles dice"),
        (Topic.THRESHOLD, "threshold_from = 10", "10: Rolled at 9; Threshold 1."),
        (Topic.TRAITS, "traits.Willpower.start = 4", "Willpower starts at 4"),
        (Topic.TRAITS, 'traits.Sorcery.kind = "power"', "Sorcery"),
        (
            Topic.CREATURES,
            'creatures.elf.body = "mortal"',
            "elf: Lethal soak 8; Stunned at Stamina;",
        ),
        (Topic.FORMS, "forms.crinos.attributes.Strength = 5", "Strength +5, Dexterity +1"),
        (Topic.HEALTH, "health.Hurt.bashing_hours = 1.5", "1 hour 30 minutes"),
        (Topic.MERITS, 'traits."Firearms License".cost = 1', "Firearms License costs 1"),
        (Topic.CONDITIONS, 'conditions.Dizzy = {effect="Ouch.", ends="soon"}', "Ouch. Ends soon."),
        (Topic.TIME, "time_ratio = 2.5", "is 2.5"),
        (Topic.RESOURCES, "paycheck_days = 14", "every 14 IC days"),
        (Topic.RESOURCES, "resources.5.paycheck = 2500", "Paycheck $2,500"),
        (Topic.GEAR, "gear.taser.damage = 3", "3 bashing, unrolled"),
    ],
)
def test_a_page_tells_the_rule_as_this_game_plays_it(topic, rules, words):
    assert words in shown(topic, house(rules), linear=True)
    assert words not in shown(topic, linear=True)


def test_markdown_becomes_blocks():
    source = (
        "$$5, $ones_cancel_damage\nand ${gear.riot shield.rating}.\n- One\n  more\n\nHouse. So.\n\n"
        "## Costs\n\n| What | Cost |\n|---|---|\n| Tactic | $tactic_cost |\n| Nothing | |\n"
    )
    assert list(read_page(BOOK, source)) == [
        Paragraph("$5, false and 5."),
        Paragraph("One more", is_point=True),
        Paragraph("So.", "House"),
        Heading("Costs"),
        Table(["What", "Cost"], [["Tactic", "3"], ["Nothing", ""]]),
    ]
