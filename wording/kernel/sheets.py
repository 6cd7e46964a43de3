"""A sheet, a health track and a list of Conditions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from maple_shade.rules import conditions, creatures, eligibility, health, toughness
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import BREED
from maple_shade.rules.durations import when_words
from maple_shade.rules.lasting import shown_name
from maple_shade.rules.phrases import counted
from maple_shade.rules.tables import Trait
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.kernel.time import power_words

_RATED = {
    "Talents": "talent",
    "Skills": "skill",
    "Knowledges": "knowledge",
    "Backgrounds": "background",
    "Merits": "merit",
    "Flaws": "flaw",
    "Powers": "power",
    "Learned": "learned",
    "Ephemeral": "ephemeral",
}


def trait_words(who: Character, name: str) -> str:
    rating, value = who.rating(name), who.value(name)
    if who.book.traits[name].kind == "learned":
        level = who.book.powers[name].level
        return f"{name} (level {level})" if level else name
    notes = [f"now {value}"] if value != rating else []
    notes += who.book.traits[name].titles[rating : rating + 1]
    notes += who.specialties.get(name, ())
    return f"{name} {rating}" + (f" ({', '.join(notes)})" if notes else "")


def pool_words(who: Character, name: str) -> str:
    return f"{name} {who.points(name)}/{who.rating(name)}"


def _rated(who: Character, traits: list[Trait]) -> str:
    shown = (
        trait.name
        for trait in traits
        if trait.kind == "attribute" or who.value(trait.name) or trait.name in who.specialties
    )
    return ", ".join(trait_words(who, name) for name in shown)


def _unsectioned(who: Character, kind: str) -> str:
    held = (
        trait for trait in who.book.traits_of(kind) if not creatures.section_of(who, trait.name)
    )
    return _rated(who, list(held))


def choice_rows(who: Character) -> Iterator[tuple[str, str]]:
    for choice in creatures.choices_of(who):
        title = f"Master's {choice.name}" if choice.name in who.kind.inherits else choice.name
        yield title, who.chose(choice.name)


def section_rows(who: Character) -> Iterator[tuple[str, str]]:
    """The headings that their creature has of its own. What it starts with shows even at 0."""
    written_in = defaultdict(list)
    for power in who.written_in:
        written_in[power.section].append(f"{power.name} (level {power.level})")
    for title, section, held in creatures.sections_of(who):
        shown = (one.name for one in held if one.name in section.traits or who.value(one.name))
        yield (
            title,
            ", ".join([*(trait_words(who, name) for name in shown), *written_in.pop(title, ())]),
        )
    # They were another creature's, or a section has gone from the rules.
    yield from ((title, ", ".join(powers)) for title, powers in written_in.items())


def _pool_with_limit(who: Character, name: str) -> str:
    limit = creatures.a_turn(who, name)
    return pool_words(who, name) + ("" if limit is None else f" ({limit} a turn)")


def sheet(who: Character, standing: str, now: int) -> list[Block]:
    book = who.book
    attributes = book.traits_of("attribute")
    body = [who.creature, who.form and f"{who.form} form", who.breed and f"{who.breed} breed"]
    pools = (trait.name for trait in book.traits_of("pool") if who.rating(trait.name))
    notes = {name: option.note for name, option in who.options.items() if option.note}
    rows = [
        *(
            (title, f"{one}. {notes[title]}" if title in notes else one)
            for title, one in choice_rows(who)
            if title != BREED
        ),
        *(
            (domain.capitalize(), _rated(who, [one for one in attributes if one.domain == domain]))
            for domain in ("physical", "social", "mental")
        ),
        ("Attributes", _rated(who, [one for one in attributes if not one.domain])),
        *((label, _unsectioned(who, kind)) for label, kind in _RATED.items()),
        *section_rows(who),
        ("Self", _unsectioned(who, "core")),
        ("Virtue", who.virtue),
        ("Vice", who.vice),
        ("Pools", ", ".join(_pool_with_limit(who, name) for name in pools)),
        ("Health", health_words(who)),
        ("Conditions", ", ".join(map(conditions.described, who.conditions))),
        ("Running", "; ".join(power_words(power, now) for power in who.powers)),
        ("Under", ", ".join(dict.fromkeys(shown_name(on.name, on.known_to) for on in who.lasting))),
        ("Using", ", ".join(item.label for item in who.gear if item.in_use)),
        ("Earned", f"{counted(who.beats, 'Beat')}, {who.experience} experience"),
        ("Still lacks", ", ".join(eligibility.lacks(who))),
    ]
    return [
        Heading(f"{who.name}: {', '.join(filter(None, body))}"),
        f"  ID: {who.id}, {standing}",
        Fields(rows),
    ]


def wound_words(who: Character) -> str:
    wounds = who.wounds
    return f"{wounds.bashing} bashing, {wounds.lethal} lethal, {wounds.aggravated} aggravated"


def health_words(who: Character) -> str:
    if not (who.wounds.total or health.is_down(who)):
        return "unhurt"
    return f"{health.state(who)}{_wound_cost(who)} ({wound_words(who)})"


def seen_health_words(who: Character) -> str:
    """Without the types of their wounds, which would tell what bullets or silver did to them."""
    return f"{health.seen_state(who)}{_wound_cost(who)}"


def _wound_cost(who: Character) -> str:
    dice = -health.penalty(who).amount
    return f", -{counted(dice, 'die')}" if dice and not health.is_down(who) else ""


def health_track(who: Character, now: int) -> list[Block]:
    levels = health.levels(who)
    rows = [
        (level.name, "cannot act" if level is levels[-1] else str(-level.penalty), harm)
        for level, harm in zip_longest(levels, health.boxes(who)[: len(levels)], fillvalue="")
        if not isinstance(level, str)
    ]
    return [
        Heading(f"{who.name} is {health.state(who)}: {wound_words(who)}"),
        Table(("Level", "Penalty", "Damage"), [[str(cell) for cell in row] for row in rows]),
        Fields(list(_body_rows(who, now))),
    ]


def _body_rows(who: Character, now: int) -> Iterator[tuple[str, str]]:
    lethal = toughness.lethal_soak_difficulty(who.kind, who.form)
    trait = toughness.aggravated_soak_trait(who)
    aggravated = f"aggravated with {trait}" if trait else "no aggravated"
    yield "Soaks", f"bashing at 6, lethal at {lethal}, {aggravated}"
    yield "Stunned by", f"{counted(toughness.stunned_at(who), 'level')} in one hit"
    if who.stabilized:
        yield "Stabilized", "by first aid, until hurt again"
    if who.staked:
        yield "Staked", "until someone else types +unstake"
    if who.heals_at:
        yield "Next heals", when_words(who.heals_at, now)
    elif who.wounds.total and who.kind.heals_with:
        yield "Heals", f"by spending {who.kind.heals_with}: +heal 1 lethal"


def condition_list(who: Character, now: int) -> list[Block]:
    if not who.conditions:
        return [f"{who.name} has no Conditions."]
    blocks: list[Block] = []
    for held in who.conditions:
        condition = who.book.conditions[held.name]
        runs_out = when_words(held.until, now) if held.until and not held.for_the_scene else ""
        rows = [("Effect", condition.effect), ("Ends", condition.ends), ("Runs out", runs_out)]
        blocks += [Heading(f"{who.name} is {conditions.described(held)}"), Fields(rows)]
    return blocks
