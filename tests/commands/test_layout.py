from hypothesis import given
from hypothesis import strategies as some

from harness.characters import quickly
from harness.table import flat, uncolored
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.layout import Screen, render

_WORDS = ("a", "15", "days", "Wits", "(Tue", "12:00)", "type:", "+undo", "<name>", "[Health]")
prose = some.lists(some.sampled_from([*_WORDS, "w" * 30, "[" * 90]), max_size=40).map(" ".join)


def lines(*blocks):
    return uncolored(render(blocks, Screen())).split("\n")


@quickly
@given(prose, prose)
def test_every_block_fits_and_only_its_first_line_opens_with_a_tag(first, second):
    for block in (
        f"[Time] {first}",
        Heading(first),
        Speech(f"{first}\n{second}"),
        Fields([("Label", first)]),
        Table(("One", "Two"), [(first, second)]),
    ):
        shown = lines(block)
        assert max(map(len, shown)) <= 78
        assert not any(line.lstrip().startswith(("[", "<")) for line in shown[1:])


def test_wherever_a_line_breaks_phrases_stay_whole():
    text = "in 15 days 11 hours 30 minutes (Tue 8 Dec 2026, 12:00), Wits 2. Type: +as <npc>=look"
    for lead in range(1, 78):
        shown = "\n".join(lines(f"{'w' * lead} {text}"))
        assert flat(shown).endswith(text)
        for phrase in ("15 days", "11 hours", "(Tue 8 Dec 2026, 12:00)", "Wits 2", "+as <npc>"):
            assert phrase in shown


def test_a_duration_can_break_between_its_parts():
    assert lines("w" * 60 + " in 15 days 11 hours 30 minutes")[1] == "11 hours 30 minutes"
