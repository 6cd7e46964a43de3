import re

import pytest

from harness.characters import BOOK, house
from maple_shade.rules.terms import Topic
from maple_shade.wording.kernel.rule_pages import page
from maple_shade.wording.layout import Screen, render


def shown(topic, book):
    return re.sub(r"\|[a-z]", "", render(page(book, topic), Screen(linear=True)))


@pytest.mark.parametrize(
    ("topic", "rules", "words"),
    [
        (Topic.TACTICS, "tactic_cost = 7", "costs 7 experience"),
        (Topic.ABJURATION, f"tactics.Warding.integrity_dice = {[9] * 10}", "Warding +9"),
        (Topic.EXORCISM, 'tactics.Exorcism.primary_pool = [["Wits"]]', "Rolls Wits"),
        (Topic.EXORCISM, "manifestations.Ridden.needs_host = true", "Claimed and Ridden"),
        (Topic.WARDING, "areas.building.minutes = 120", "Takes 2 hours"),
        (Topic.MORAL_SUPPORT, 'tactics."Moral Support".death_dice = -9', "Dice -9"),
        (Topic.MORAL_SUPPORT, 'support_reaches = "actors"', "support_reaches is actors"),
    ],
)
def test_a_page_takes_its_figures_from_the_tables(topic, rules, words):
    assert words in shown(topic, house(rules))
    assert words not in shown(topic, BOOK)
