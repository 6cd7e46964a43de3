"""A character's creature: its choices, what they grant, and the traits that are its own."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import BREED, Choice, ReadyMade, Section, Sum, Template
from maple_shade.rules.tables import Trait


def become(who: Character, name: str) -> Character:
    if who.book.creatures[name].name == who.creature:
        return who
    who = replace(who, creature=name, form="", breed="")
    open_to_it = {choice.name for choice in choices_of(who)}
    kept = {choice: option for choice, option in who.choices.items() if choice in open_to_it}
    return _in_own_body(replace(who, choices=kept))


def choosing(who: Character, choice: str, option: str) -> Character:
    """With no option, it is unchosen."""
    if choice == BREED:
        return replace(who, breed=option)
    choices = {**who.choices, choice: option}
    return _in_own_body(replace(who, choices={key: one for key, one in choices.items() if one}))


def _in_own_body(who: Character) -> Character:
    forms, breeds = who.kind.forms, who.kind.breeds
    return replace(
        who,
        form=who.form if who.form in forms else next(iter(forms), ""),
        breed=who.breed if who.breed in breeds else next(iter(breeds), ""),
    )


def ready(who: Character, row: Template | ReadyMade) -> Character:
    """As that row makes them, whatever they were."""
    blank = replace(who, creature="human", form="", breed="", choices={}, written_in=(), ratings={})
    made = become(blank, row.creature)
    for choice in sorted(row.choices, key=lambda choice: choice == BREED):
        made = choosing(made, choice, row.choices[choice])
    made = replace(made, ratings=dict(row.traits))
    return started(blank, made, {"Creature", *row.traits}, settled=True)


def choices_of(who: Character) -> list[Choice]:
    """Their creature's own first."""
    shared = (name for name, choice in who.book.choices.items() if choice.everyone)
    return [who.book.choices[name] for name in dict.fromkeys((*who.kind.choices, *shared))]


def options_of(who: Character, choice: Choice) -> list[str]:
    return list(who.kind.breeds if choice.name == BREED else choice.options)


def unchosen(who: Character) -> list[Choice]:
    return [choice for choice in choices_of(who) if not who.chose(choice.name)]


def favoured(who: Character) -> set[str]:
    return {*who.kind.favours, *(name for one in who.options.values() for name in one.favours)}


def section_of(who: Character, trait: str) -> str:
    """The title of their creature's section in which it stands, if any."""
    if title := who.book.creature_index.section_of[who.creature].get(trait):
        return title
    is_open = trait not in who.book.creature_index.owners
    return who.kind.powers if is_open and who.book.traits[trait].kind == "power" else ""


def sections_of(who: Character) -> Iterator[tuple[str, Section, list[Trait]]]:
    book = who.book
    names = {*book.creature_index.section_of[who.creature]}
    names.update(trait.name for trait in book.traits_of("power"))
    held: dict[str, list[Trait]] = {title: [] for title in ("", *who.kind.sections)}
    for name in book.traits.in_order(names):
        held[section_of(who, name)].append(book.traits[name])
    return ((title, section, held[title]) for title, section in who.kind.sections.items())


def is_own(who: Character, trait: Trait) -> bool:
    """Whether it is not kept for other creatures."""
    owners = who.book.creature_index.owners.get(trait.name)
    if owners is None or who.creature in owners:
        return True
    budget = who.book.budgets[who.kind.budget or who.kind.body]
    takes_any = not who.kind.powers and budget.powers + who.kind.free_powers > 0
    return takes_any and trait.kind == "power"


def a_turn(who: Character, pool: str) -> int | None:
    """The most points that they can spend in one turn of a fight, if there is a limit."""
    scale = who.kind.a_turn.get(pool)
    return scale.at(who.rating(scale.by)) if scale else None


def starts(who: Character) -> dict[str, int]:
    """The ratings that their creature and their choices begin them with, at no cost."""
    found = {name: one for name, one in who.kind.starts.items() if not isinstance(one, Sum)}
    granted = (pair for option in who.options.values() for pair in option.starts.items())
    # Where two options start the same trait, the higher holds.
    found |= sorted(granted, key=lambda pair: pair[1])
    for name, start in who.kind.starts.items():
        if isinstance(start, Sum):
            parts = (who.ratings.get(part, found.get(part, who.rating(part))) for part in start.sum)
            found[name] = sum(sorted(parts, reverse=True)[: start.best])
    traits = who.book.traits
    return {
        name: max(traits[name].lowest, min(at, traits[name].highest)) for name, at in found.items()
    }


def started(
    before: Character, after: Character, named: Collection[str], settled: bool
) -> Character:
    """With what follows from an edit of these names, which themselves stay as they were given."""
    ratings = dict(after.ratings)
    for pool, scale in after.kind.maxima.items():
        if (
            scale.by in named
            and pool not in named
            and ratings.get(pool, 0) <= after.unset_rating(pool)
        ):
            ratings.pop(pool, None)
    after = replace(after, ratings=ratings)
    # Twice, since a sum follows what the first pass moves.
    for _ in range(2):
        moved = _filled(after, named) if settled else _following(before, after, named)
        after = replace(after, ratings={**after.ratings, **moved})
    if settled:
        return after
    was, now = starts(before), starts(after)
    lapsed = {name for name in was if name not in now and before.rating(name) == was[name]}
    lapsed.difference_update(named)
    return replace(
        after, ratings={key: at for key, at in after.ratings.items() if key not in lapsed}
    )


def _following(before: Character, after: Character, named: Collection[str]) -> Mapping[str, int]:
    """A rating that stood at its start moves with it, and one that was raised is never lowered."""
    was = starts(before)
    return {
        name: start
        if before.rating(name) == was.get(name, before.unset_rating(name))
        else max(start, before.rating(name))
        for name, start in starts(after).items()
        if name not in named and (start != was.get(name) or name not in before.ratings)
    }


def _filled(who: Character, named: Collection[str]) -> Mapping[str, int]:
    def is_called_for(name: str) -> bool:
        start = who.kind.starts.get(name)
        causes = start.sum if isinstance(start, Sum) else ("Creature", *who.kind.choices)
        return any(cause in named for cause in causes)

    return {
        name: start
        for name, start in starts(who).items()
        if name not in who.ratings and start > who.rating(name) and is_called_for(name)
    }
