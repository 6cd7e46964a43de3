"""A creature's own rule page, and the table of them all, made from their rows."""

from collections.abc import Iterator

from maple_shade.rules import chargen, creatures, prices
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Scale, Section, Sum
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.traits import fill_in
from maple_shade.wording.blocks import Block, Fields, Heading, Table


def _new(book: Rulebook, creature: str) -> Character:
    return fill_in(Character(book), {"Creature": creature})


def overview(book: Rulebook) -> Table:
    rows = []
    for name, creature in book.creatures.items():
        who = _new(book, name)
        own = (
            one for one in (*creature.pools, *creature.traits) if book.traits[one].kind == "pool"
        )
        tracks = [*own, *(one for part in creature.sections.values() for one in part.traits)]
        powers = [title for title, part, _ in creatures.sections_of(who) if not part.traits]
        rows.append((name, *(", ".join(one) or "-" for one in (creature.choices, tracks, powers))))
    return Table(("Creature", "Chooses", "Tracks", "Powers"), rows)


def creature_page(book: Rulebook, name: str) -> list[Block]:
    creature, who = book.creatures[name], _new(book, name)
    budget = prices.budget_of(who)
    made = [one.name for one in book.ready_made.values() if one.creature == name]
    rows = [
        ("Chooses", ", ".join(choice.name for choice in creatures.choices_of(who))),
        ("Starts with", "; ".join(_starts(who))),
        ("Attributes", "/".join(map(str, budget.attributes))),
        ("Abilities", "/".join(map(str, budget.abilities)) + _free_to(creature.abilities_free_to)),
        ("Backgrounds", counted(budget.backgrounds + creature.free_backgrounds, "dot")),
        *_sections(who),
        ("Freebies", f"{budget.freebies}. A dot costs: {', '.join(_freebie_prices(who))}"),
        ("Its own", ", ".join(creature.traits)),
        *((f"Most {pool}", _scale(scale)) for pool, scale in creature.maxima.items()),
        *((f"{pool} a turn", _scale(scale)) for pool, scale in creature.a_turn.items()),
        ("Forms", ", ".join(creature.forms)),
        ("Effects", "; ".join(creature.effects)),
        ("Ready-made", ", ".join(made)),
    ]
    lists = [choice.lower() for choice in creature.choices if book.choices[choice].options]
    lists += [title.lower() for title, part in creature.sections.items() if not part.traits]
    more = f" +stat/list takes {listed(lists, 'or')}." if lists else ""
    return [
        Heading(name.capitalize()),
        *filter(None, [creature.about]),
        Fields(rows),
        f'To be one, type "+stat creature={name}".{more}',
    ]


def _free_to(highest: int | None) -> str:
    return "" if highest is None else f", with any dot above {highest} paid for in freebies"


def _starts(who: Character) -> Iterator[str]:
    creature = who.kind
    granted: dict[str, str] = {}
    for name in creature.choices:
        for option in who.book.choices[name].options.values():
            granted |= dict.fromkeys(option.starts if name not in creature.inherits else (), name)
    starts: dict[str, int | Sum] = {**creature.pools, **creature.starts}
    for trait, start in starts.items():
        if isinstance(start, Sum):
            best = f"the best {start.best} of " if start.best else ""
            yield f"{trait} as {best}{' + '.join(start.sum)}"
        elif trait not in granted:
            yield f"{trait} {start}"
    yield from (f"{trait} by {choice}" for trait, choice in granted.items())


def _sections(who: Character) -> Iterator[tuple[str, str]]:
    free = {one.name: one.allowed for one in chargen.spending_of(who).allowances}
    if not who.kind.powers and free.get("Powers"):
        yield "Powers", counted(free["Powers"], "dot")
    for title, section in who.kind.sections.items():
        if words := ", ".join(_terms(section, free.get(title, 0))):
            yield title, words


def _terms(section: Section, free: int) -> Iterator[str]:
    if free:
        yield counted(free, "dot") + (" on those that you favour" if section.favoured_only else "")
    if section.led_by:
        yield f"the highest is free as far as {section.led_by}"
    if section.at_most:
        yield f"none above {section.at_most}"
    if section.highest is not None:
        yield f"at most {section.highest}"
    if section.highest_at_start is not None:
        yield f"at most {section.highest_at_start} at first"


def _freebie_prices(who: Character) -> Iterator[str]:
    book, creature = who.book, who.kind
    named = {**prices.budget_of(who).prices, **creature.costs.prices}
    for name, points in named.items():
        if name in book.traits and not prices.can_have(who, book.traits[name]):
            continue
        if name != "power":
            yield f"{name[0].upper()}{name[1:]} {points}"
        elif creature.powers not in named and prices.budget_of(who).powers + creature.free_powers:
            yield f"{creature.powers or 'Power'} {points}"


def _scale(scale: Scale) -> str:
    if len(set(scale.table)) == 1:
        return str(scale.table[0])
    return f"{', '.join(map(str, scale.table))}, for {scale.by} from 0 up"
