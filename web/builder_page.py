"""What the character builder shows. It names no creature or trait: all comes from the tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string

from maple_shade.rules import creatures, offers
from maple_shade.rules.character import Character, WrittenIn
from maple_shade.rules.chargen import Spending
from maple_shade.rules.creature_tables import Choice, Option
from maple_shade.rules.offers import OfferedGroup, OfferedTrait
from maple_shade.rules.prices import budget_of
from maple_shade.rules.tables import ABILITIES
from maple_shade.rules.traits import HIGHEST_LEVEL
from maple_shade.web.builder_fields import SET
from maple_shade.wording.creation import builder as wording
from maple_shade.wording.creation.chargen import unspent
from maple_shade.wording.creation.options import grants

type Shown = dict[str, Any]

_SHORT_LIST = 6
"""A longer one is sorted by name, and set in columns."""
_LONG_LIST = 20
"""A longer one shows only what is favoured, until it is unfolded."""
_MOST_DOTS = 10
"""A rating that can go higher is picked from a list."""


@dataclass(frozen=True, slots=True)
class _TraitRow:
    name: str
    shape: str
    rating: int
    ratings: tuple[int, ...]
    given: range
    favoured: bool
    note: str

    @property
    def html(self) -> str:
        return _drawn(self)


@lru_cache(maxsize=4096)
def _drawn(row: _TraitRow) -> str:
    """Rows are most of the page, and a save changes few of them."""
    return render_to_string("maple/builder/row.html", {"row": row})


def parts(
    who: Character, offered: Sequence[OfferedGroup], spending: Spending, kept: Mapping[str, str]
) -> Shown:
    """`kept` is what was typed and refused."""
    book, choices = who.book, creatures.choices_of(who)
    written = [(one.name, who.chose(one.name), one.options) for one in choices if one.any_text]
    written += [("Virtue", who.virtue, {}), ("Vice", who.vice, {})]
    return {
        "creatures": _picking(
            "Creature", who.creature, {name: row.about for name, row in book.creatures.items()}
        ),
        "ready_made": list(book.ready_made.values()),
        "choices": [_choice(who, choice) for choice in choices if not choice.any_text],
        "texts": [
            {"name": name, "value": kept.get(SET + name, value), "suggestions": list(suggestions)}
            for name, value, suggestions in written
        ],
        "steps": _steps(who, offered, kept),
        "left_over": [
            f"{one.name} {one.level if isinstance(one, WrittenIn) else who.rating(one.name)}"
            for one in offers.left_over(who)
        ],
        "specialties": [(name, one) for name, some in who.specialties.items() for one in some],
        "specialty": {"text": kept.get("specialty", ""), "trait": kept.get("specialty-in", "")},
        "specialty_traits": {
            "Attributes": [trait.name for trait in book.traits_of("attribute")],
            "Abilities": sorted(trait.name for trait in book.traits_of(*ABILITIES)),
        },
        "spending": spending,
        "freebies": wording.freebies(spending),
        "unspent": unspent(spending),
    }


def _picking(name: str, chosen: str, notes: Mapping[str, str]) -> Shown:
    options = [(option[:1].upper() + option[1:], option, note) for option, note in notes.items()]
    return {"name": name, "chosen": chosen, "options": options}


def _choice(who: Character, choice: Choice) -> Shown:
    def note(name: str) -> str:
        option = choice.options.get(name, Option())
        if choice.name in who.kind.inherits:
            return grants(Option(favours=option.favours))
        return (
            f"{option.note} {grants(Option(favours=option.favours, starts=option.starts))}".strip()
        )

    notes = {name: note(name) for name in creatures.options_of(who, choice)}
    return _picking(choice.name, who.chose(choice.name), notes)


def _steps(who: Character, offered: Sequence[OfferedGroup], kept: Mapping[str, str]) -> list[Shown]:
    budget, free_to = budget_of(who), who.kind.abilities_free_to
    dearer = "" if free_to is None else f" A dot above {free_to} always takes freebies."
    leads = {
        "Attributes": wording.ranked(budget.attributes),
        "Abilities": wording.ranked(budget.abilities) + dearer,
        "Advantages": "",
        "Merits and Flaws": "",
    }
    groups = [(_step_of(group), _group(who, group, kept)) for group in offered]
    return [
        {"name": step, "lead": lead, "groups": [shown for its, shown in groups if its == step]}
        for step, lead in leads.items()
    ]


def _step_of(group: OfferedGroup) -> str:
    kind = group.traits[0].trait.kind if group.traits else ""
    if kind in ABILITIES:
        return "Abilities"
    if kind in ("merit", "flaw"):
        return "Merits and Flaws"
    return "Attributes" if kind == "attribute" else "Advantages"


def _group(who: Character, group: OfferedGroup, kept: Mapping[str, str]) -> Shown:
    favoured, title = creatures.favoured(who), group.name
    rows = [_row(who, one, one.trait.name in favoured) for one in group.traits]
    is_long = len(rows) > _SHORT_LIST
    rows.sort(key=lambda row: (not row.favoured, row.name if is_long else ""))
    folds = len(rows) > _LONG_LIST and rows[0].favoured
    folded = [row for row in rows if folds and not row.favoured]
    shown: Shown = {
        "name": title,
        "tally": wording.tally(group.allowance) if group.allowance else "",
        "has_more": bool(group.allowance and group.allowance.left),
        "note": wording.group_note(who, group),
        "rows": [row for row in rows if row not in folded],
        "folded": folded,
        "holds_folded": any(row.rating for row in folded),
        "is_long": is_long,
    }
    if offers.takes_written_in(who, title):
        cap = who.kind.sections[title].at_most
        shown["writing"] = {
            "held": [power for power in who.written_in if power.section == title],
            "text": kept.get(f"new:{title}", ""),
            "level": kept.get(f"level:{title}", ""),
            "levels": [*map(str, range(1, max(1, who.rating(cap) if cap else HIGHEST_LEVEL) + 1))],
        }
    return shown


def _row(who: Character, offered: OfferedTrait, favoured: bool) -> _TraitRow:
    trait, ratings = offered.trait, offered.ratings
    if offered.is_all_or_nothing:
        shape = "box"
    elif len(ratings) == 1:
        shape = "figure"
    else:
        shape = "list" if ratings[-1] > _MOST_DOTS else "dots"
    given, note = range(1, ratings[0]), wording.trait_note(who, trait)
    return _TraitRow(trait.name, shape, who.rating(trait.name), ratings, given, favoured, note)
