"""The tables that a rule page can ask for, worked out from the rules in play."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from maple_shade.rules import classic, toughness
from maple_shade.rules.book import Rulebook
from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.durations import HOUR, MINUTE, duration_words
from maple_shade.rules.gear import for_sale, price
from maple_shade.rules.money import CENTS, dollars
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tables import Gear
from maple_shade.rules.tactic_rows import VERDICT_KEYS
from maple_shade.rules.tactics.prerequisites import need_words
from maple_shade.wording.blocks import Table
from maple_shade.wording.creation.experience import approval_table, prices_table
from maple_shade.wording.creation.pages import overview
from maple_shade.wording.effects.powers import results_words
from maple_shade.wording.fights.forms import forms_table, shifting_table, weapons_table
from maple_shade.wording.fights.maneuvers import figures_table
from maple_shade.wording.kernel.blood_tables import blood_pools, frenzies
from maple_shade.wording.tactics.pages import lent_words, pool_words

_TRAIT_GROUPS = {
    "attribute": "Attributes",
    "talent": "Talents",
    "skill": "Skills",
    "knowledge": "Knowledges",
    "background": "Backgrounds",
    "merit": "Merits",
    "flaw": "Flaws",
    "power": "Powers",
    "core": "Others",
    "pool": "Point pools",
    "ephemeral": "Entities",
}


def _thresholds(book: Rulebook) -> Table:
    first = book.settings.threshold_from
    rows = []
    for difficulty in sorted({9, 10, *range(first - 1, first + 3)}):
        lost = classic.threshold_at(difficulty, first)
        rows.append([str(cell) for cell in (difficulty, classic.HIGHEST_ROLLED, lost)])
    return Table(("Difficulty", "Rolled at", "Threshold"), rows)


def _traits(book: Rulebook) -> Table:
    rows = [
        (group, ", ".join(trait.name for trait in book.traits_of(kind) if not trait.group))
        for kind, group in _TRAIT_GROUPS.items()
    ]
    groups: dict[str, list[str]] = defaultdict(list)
    for trait in book.traits_of(*_TRAIT_GROUPS):
        if trait.group:
            groups[trait.group].append(trait.name)
    rows += [(group, ", ".join(names)) for group, names in groups.items()]
    return Table(("Kind", "Traits"), [row for row in rows if row[1]])


def _effects(book: Rulebook) -> Table:
    bearers = (*book.traits.values(), *book.creatures.values(), *book.conditions.values())
    rows = [(row.name, "; ".join(row.effects)) for row in bearers if row.effects]
    return Table(("Source", "Effects"), rows)


def _merits(book: Rulebook) -> Table:
    by_cost: dict[int, list[str]] = defaultdict(list)
    for merit in book.traits_of("merit"):
        if merit.cost is not None:
            by_cost[merit.cost].append(merit.name)
    rows = [(str(cost), ", ".join(names)) for cost, names in sorted(by_cost.items())]
    return Table(("Cost", "Merits"), rows)


def _creatures(book: Rulebook) -> Table:
    rows = []
    for creature in book.creatures.values():
        margin = toughness.stun_margin(creature)
        stunned = f"Stamina {'-' if margin < 0 else '+'} {abs(margin)}" if margin else "Stamina"
        aggravated = _aggravated_soak(book, creature)
        rows.append((creature.name, _lethal_soak(creature), stunned, aggravated))
    return Table(("Creature", "Lethal soak", "Stunned at", "Aggravated soak"), rows)


def _lethal_soak(creature: Creature) -> str:
    forms_at: dict[int, list[str]] = defaultdict(list)
    for form, difficulty in creature.lethal_soak_in.items():
        forms_at[difficulty].append(form)
    exceptions = (
        f"{difficulty} in {listed(forms, 'or')}" for difficulty, forms in forms_at.items()
    )
    return "; ".join([str(toughness.lethal_soak_difficulty(creature, "")), *exceptions])


def _aggravated_soak(book: Rulebook, creature: Creature) -> str:
    if not (words := toughness.soaks_aggravated_with(book, creature)):
        return "none"
    if creature.aggravated_soak_forms:
        words += f" in {listed(creature.aggravated_soak_forms, 'or')} form"
    if creature.breeds:
        words += ", but not in breed form"
    return f"{words}; never silver" if creature.silver_bane else words


def _health(book: Rulebook) -> Table:
    track = sorted(book.health.values(), key=lambda level: level.place)
    rows = [
        (
            level.name,
            "cannot act" if level is track[-1] else str(-level.penalty),
            duration_words(round(level.bashing_hours * HOUR)),
            duration_words(round(level.lethal_hours * HOUR)),
        )
        for level in track
    ]
    return Table(("Level", "Dice", "Bashing heals in", "Worse heals in"), rows)


def _conditions(book: Rulebook) -> Table:
    rows = [(row.name, f"{row.effect} Ends {row.ends}.") for row in book.conditions.values()]
    return Table(("Condition", "Effect"), rows)


def _resources(book: Rulebook) -> Table:
    rows = [
        (row.name, dollars(row.starting * CENTS), dollars(row.paycheck * CENTS))
        for row in sorted(book.resources.values(), key=lambda row: int(row.name))
    ]
    return Table(("Resources", "Starting money", "Paycheck"), rows)


def _gear(book: Rulebook) -> Table:
    rows = [
        (gear.name, dollars(price(gear)), ", ".join(filter(None, _gear_facts(gear))))
        for gear in for_sale(book).values()
    ]
    return Table(("Item", "Price", "Details"), rows)


def _gear_facts(gear: Gear) -> Iterator[str]:
    harm = "bashing" if gear.bashing else "lethal"
    match gear.kind:
        case "melee":
            yield f"Strength +{gear.damage} {harm}"
        case "firearm":
            yield f"{counted(gear.damage, 'die')} {harm}"
        case "taser":
            yield f"{gear.damage} {harm}, unrolled"
        case "shield":
            yield f"shield, Rating {gear.rating}, +{gear.close_difficulty} to close attackers"
        case "armor":
            yield f"armor, +{gear.rating} soak"
    if gear.silver:
        yield "silver"
    if gear.yards:
        yield f"range {counted(gear.yards, 'yard')}"
    if gear.magazine:
        yield counted(gear.magazine, "round")
    if gear.automatic:
        yield "automatic"
    if gear.stake:
        yield "can stake"
    if gear.dexterity_penalty:
        yield f"-{gear.dexterity_penalty} on Dexterity pools"
    yield from gear.effects
    yield gear.about


def _parts(name: str, book: Rulebook) -> Table:
    tactic = book.tactics[name]
    needs = ("; ".join(map(need_words, part)) for part in (tactic.all_need, tactic.primary_needs))
    rows = [
        ("Secondary", next(needs), pool_words(tactic.helpers_pool)),
        ("Primary", f"Those, and {next(needs)}", pool_words(tactic.primary_pool)),
    ]
    return Table(("Actor", "Needs", "Rolls"), rows)


def _secondaries(names: tuple[str, ...], book: Rulebook) -> Table:
    def comes_of(name: str, verdict: Verdict) -> str:
        read, scored = book.read_tactics[name], verdict in (Verdict.SUCCESS, Verdict.EXCEPTIONAL)
        lent = f"lends {lent_words(read.row, verdict)}" if scored else ""
        return "; ".join(filter(None, [lent, results_words(read.secondary[verdict])])) or "nothing"

    rows = [(one.capitalize(), *(comes_of(name, one) for name in names)) for one in VERDICT_KEYS]
    return Table(("Secondary's roll", *(names if names[1:] else ["Result"])), rows)


def _tactics(book: Rulebook) -> Table:
    rows = [(name, row.about or f"See +rule {name.lower()}.") for name, row in book.tactics.items()]
    return Table(("Tactic", "About"), rows)


def _signed(dice: int) -> str:
    return f"{dice:+}" if dice else "0"


def _integrity(book: Rulebook) -> Table:
    names = ("Exorcism", "Warding")
    columns = zip(*(book.tactics[name].integrity_dice for name in names), strict=True)
    rows = [(str(rating), *map(_signed, dice)) for rating, dice in enumerate(columns, 1)]
    return Table(("Integrity", *names), rows)


def _areas(book: Rulebook) -> Table:
    rows = [
        (
            size.name,
            f"up to {counted(size.rooms, 'room')}" if size.rooms else "a circle in one room",
            _signed(size.dice),
            duration_words(size.minutes * MINUTE) if size.minutes else "1 turn",
        )
        for size in book.areas.values()
    ]
    return Table(("Area", "Covers", "Primary's dice", "Takes"), rows)


def _manifestations(book: Rulebook) -> Table:
    rows = [
        (host, listed(row.name for row in book.manifestations.values() if row.needs_host is needs))
        for host, needs in (("not needed", False), ("needed", True))
    ]
    return Table(("Host", "Manifestation Conditions"), rows)


def _morale(book: Rulebook) -> Table:
    tactic = book.tactics["Moral Support"]
    rows = [
        *((f"Together for over {days} days", dice) for days, dice in sorted(tactic.association)),
        ("The last hunt was a victory", tactic.last_hunt_dice),
        ("The last hunt was a defeat", -tactic.last_hunt_dice),
        ("Each member who died in the last month", tactic.death_dice),
        ("Each who turned monster or traitor in it", tactic.betrayal_dice),
        ("The primary is not the leader", -tactic.leader_dice),
        ("The primary is the leader (their roll only)", tactic.leader_dice),
    ]
    return Table(("The cell's record", "Dice"), [(fact, _signed(dice)) for fact, dice in rows])


def _budgets(book: Rulebook) -> Table:
    budgets = book.budgets.values()
    users = {
        budget.name: listed(
            name
            for name, kind in book.creatures.items()
            if (kind.budget or kind.body) == budget.name
        )
        for budget in budgets
    }
    rows = [
        ("Attributes", *("/".join(map(str, budget.attributes)) for budget in budgets)),
        ("Abilities", *("/".join(map(str, budget.abilities)) for budget in budgets)),
        ("Backgrounds", *(str(budget.backgrounds) for budget in budgets)),
        ("Powers", *(str(budget.powers) for budget in budgets)),
        ("Willpower", *(str(budget.willpower) for budget in budgets)),
        ("Freebies", *(str(budget.freebies) for budget in budgets)),
        ("For", *users.values()),
    ]
    return Table(("Budget", *map(str.capitalize, users)), rows)


def _prices(book: Rulebook) -> Table:
    budgets = book.budgets.values()
    rows = [
        (name.capitalize(), *(str(budget.prices.get(name, "not for sale")) for budget in budgets))
        for name in dict.fromkeys(name for budget in budgets for name in budget.prices)
    ]
    return Table(("A dot of", *map(str.capitalize, book.budgets)), rows)


TABLES: dict[str, Callable[[Rulebook], Table]] = {
    "threshold": _thresholds,
    "traits": _traits,
    "effects": _effects,
    "merits": _merits,
    "creatures": _creatures,
    "splats": overview,
    "forms": forms_table,
    "weapons": weapons_table,
    "shifting": shifting_table,
    "health": _health,
    "conditions": _conditions,
    "resources": _resources,
    "gear": _gear,
    "maneuvers": figures_table,
    "budgets": _budgets,
    "prices": _prices,
    "experience": prices_table,
    "xp_approval": approval_table,
    "exorcism": partial(_parts, "Exorcism"),
    "warding": partial(_parts, "Warding"),
    "moral_support": partial(_parts, "Moral Support"),
    "abjurers": partial(_secondaries, ("Exorcism", "Warding")),
    "supporters": partial(_secondaries, ("Moral Support",)),
    "tactics": _tactics,
    "integrity": _integrity,
    "areas": _areas,
    "manifestations": _manifestations,
    "morale": _morale,
    "blood": blood_pools,
    "frenzy": frenzies,
}
