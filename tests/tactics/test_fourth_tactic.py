"""The manual's Tactic in Python, followed to the letter."""

import re
from pathlib import Path

import pytest

from harness.table import flat
from maple_shade.rules.tactics.catalog import RULES

PAGE = Path(__file__).parents[2] / "docs" / "writing-rules.md"


@pytest.fixture
def stand_firm(vigil):
    section = PAGE.read_text("utf-8").partition("### A Tactic in Python")[2]
    table, module, entry = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    exec(module + entry, {"RULES": RULES})
    vigil.table.house(table)
    yield
    del RULES["Stand Firm"]


@pytest.mark.usefixtures("stand_firm")
def test_a_table_and_a_class_make_a_whole_tactic(vigil):
    ann = vigil.ann
    vigil.staff("+stat Ann/experience=3")
    assert "Vigil learns Stand Firm" in ann.type("+tactic/buy stand firm")
    assert "Stand Firm: known, and new" in ann.type("+tactic")
    ann.type("+tactic stand firm")
    assert "Any success 65.7%" in flat(ann.type("+tactic/odds"))
    assert "at least 2 actors" in ann.type("+tactic/perform")
    ann.type("+tactic/cancel")
    told = vigil.perform("stand firm", Bob=(2, 3), Ann=(1, 5))
    assert "[Stand Firm] Ann and Bob: now Steadfast." in told
    assert (vigil.conditions("Bob"), vigil.willpower("Bob")) == (["Steadfast"], 5)
    vigil.staff("+undo")
    assert (vigil.conditions("Bob"), vigil.willpower("Bob")) == ([], 6)
