"""Character creation: what a sheet costs against its creature's budget."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from maple_shade.rules import creatures
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import counted
from maple_shade.rules.tables import ABILITIES, Budget, ReadyMade, Trait

_DOMAINS = ("physical", "social", "mental")
CHOICES = ("creature", "breed", "virtue", "vice", "ratings", "specialties")
"""The fields of a Character that its player fills in, and that approval locks."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """Free dots for one group of traits, and the freebies paid for any beyond them."""

    name: str
    spent: int
    allowed: int
    freebies: int

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent)


@dataclass(frozen=True, slots=True)
class Spending:
    allowances: tuple[Allowance, ...]
    merits: int
    flaws: int
    """The freebies that Flaws give back."""
    freebies: int
    faults: tuple[str, ...]

    @property
    def freebies_left(self) -> int:
        spent = self.merits + sum(allowance.freebies for allowance in self.allowances)
        return self.freebies + self.flaws - spent

    @property
    def problems(self) -> list[str]:
        over = f"The sheet is over its budget by {counted(-self.freebies_left, 'freebie point')}."
        return [*self.faults, over] if self.freebies_left < 0 else [*self.faults]


def budget_of(who: Character) -> Budget:
    return who.book.budgets[who.kind.budget or who.kind.body]


def price_in(prices: Mapping[str, int], trait: Trait) -> int | None:
    return prices.get(trait.name, prices.get("ability" if trait.kind in ABILITIES else trait.kind))


def _free_start(who: Character, trait: Trait) -> int:
    return who.kind.pools.get(trait.name, trait.start)


def _purse(who: Character, name: str, traits: Sequence[Trait], allowed: int) -> Allowance:
    prices = budget_of(who).prices
    dots = sorted(
        price_in(prices, trait) or 0
        for trait in traits
        for _ in range(who.rating(trait.name) - _free_start(who, trait))
    )
    # The free dots go on the dearest, so freebies pay for the cheapest.
    return Allowance(name, len(dots), allowed, sum(dots[: max(0, len(dots) - allowed)]))


def _ranked(
    who: Character, groups: Mapping[str, list[Trait]], allowances: Sequence[int]
) -> list[Allowance]:
    """Nobody has to name priorities: the group with most dots gets the largest allowance."""
    order = sorted(groups, key=lambda name: -_purse(who, name, groups[name], 0).spent)
    allowed = dict(zip(order, sorted(allowances, reverse=True), strict=True))
    return [_purse(who, name, traits, allowed[name]) for name, traits in groups.items()]


def spending_of(who: Character) -> Spending:
    book, budget = who.book, budget_of(who)
    attributes = book.traits_of("attribute")
    by_domain = {
        domain.capitalize(): [one for one in attributes if (one.domain or "mental") == domain]
        for domain in _DOMAINS
    }
    by_kind = {f"{kind.capitalize()}s": book.traits_of(kind) for kind in ABILITIES}
    willpower = book.traits["Willpower"]
    pools = [trait for trait in book.traits_of("pool") if trait is not willpower]
    allowances = [
        *_ranked(who, by_domain, budget.attributes),
        *_ranked(who, by_kind, budget.abilities),
        _purse(who, "Backgrounds", book.traits_of("background"), budget.backgrounds),
        _purse(who, "Willpower", [willpower], max(0, budget.willpower - willpower.start)),
        _purse(who, "Powers", book.traits_of("power"), budget.powers + who.kind.free_powers),
        _purse(who, "Pools", pools, 0),
    ]
    merits = (trait for trait in book.traits_of("merit") if who.rating(trait.name))
    flaws = sum(who.rating(trait.name) for trait in book.traits_of("flaw"))
    return Spending(
        tuple(allowance for allowance in allowances if allowance.spent or allowance.allowed),
        sum(trait.cost if trait.cost is not None else who.rating(trait.name) for trait in merits),
        min(flaws, budget.most_from_flaws),
        budget.freebies,
        tuple(_faults(who)),
    )


def _faults(who: Character) -> Iterator[str]:
    budget = budget_of(who)
    for trait in who.book.traits.values():
        if trait.name in ("Resolve", "Composure") or trait.kind in ("merit", "flaw"):
            continue
        most = budget.potency if trait.name == "Supernatural Potency" else _free_start(who, trait)
        if can_have(who, trait) and price_in(budget.prices, trait) is not None:
            most = highest_rating(who, trait)
        if who.rating(trait.name) > most:
            limit = f"can have at most {trait.name} {most}" if most else f"cannot have {trait.name}"
            yield f"A new {who.creature} {limit}."
    resolve, composure, willpower = map(who.rating, ("Resolve", "Composure", "Willpower"))
    if resolve + composure != willpower:
        yield f"Resolve {resolve} and Composure {composure} must add up to Willpower {willpower}."


def can_have(who: Character, trait: Trait) -> bool:
    if trait.kind == "power":
        return budget_of(who).powers + who.kind.free_powers > 0
    return trait.kind != "pool" or trait.name == "Willpower" or trait.name in who.kind.pools


def highest_rating(who: Character, trait: Trait) -> int:
    """The most that a player can buy. A storyteller may set more."""
    return trait.highest if trait.kind == "pool" else min(trait.highest, budget_of(who).highest)


def ready_made(who: Character, made: ReadyMade) -> Character:
    return replace(
        creatures.become(who, made.creature),
        ratings=dict(made.traits),
        specialties={trait: (text,) for trait, text in made.specialties.items()},
        virtue=made.virtue,
        vice=made.vice,
    )


def holds_own_work(who: Character) -> bool:
    """Whether a ready-made character would replace anything that could not be taken again."""
    blank = Character(who.book, who.id, who.name)
    untouched = (blank, *(ready_made(who, made) for made in who.book.ready_made.values()))
    # A creature alone is one word to type again.
    kept = [name for name in CHOICES if name not in ("creature", "breed")]
    return not any(
        all(getattr(who, name) == getattr(one, name) for name in kept) for one in untouched
    )


def changed_choices(before: Character, after: Character) -> list[tuple[str, str, str]]:
    """Each choice that differs: its name, what it was and what it is."""
    old, new = _choices(before), _choices(after)
    pairs = ((name, old.get(name, ""), new.get(name, "")) for name in {**old, **new})
    return [(name, was or "none", now or "none") for name, was, now in pairs if was != now]


def _choices(who: Character) -> dict[str, str]:
    return {
        "Creature": who.creature,
        "Breed": who.breed,
        "Virtue": who.virtue,
        "Vice": who.vice,
        **{name: str(who.rating(name)) for name in who.book.traits},
        **{f"{name} specialties": ", ".join(some) for name, some in who.specialties.items()},
    }
