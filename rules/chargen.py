"""Character creation: what a sheet costs against its creature's budget."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from maple_shade.rules import creatures, eligibility
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import ReadyMade, Section
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.prices import budget_of, can_have, highest_rating, price, price_written_in
from maple_shade.rules.tables import ABILITIES, Trait
from maple_shade.rules.traits import fill_in

_DOMAINS = ("physical", "social", "mental")
_HALVES = ("Resolve", "Composure")
_PLAIN = Section()
CHOICES = ("creature", "breed", "virtue", "vice", "choices", "ratings", "written_in", "specialties")
"""The fields of a Character that its player fills in, and that approval locks."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """Free dots for one group of traits, and the freebies paid for any beyond them."""

    name: str
    spent: int
    allowed: int
    freebies: int
    never_free: int = 0
    """Those of the dots spent that no free one can pay for."""
    traits: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent + self.never_free)


@dataclass(frozen=True, slots=True)
class Spending:
    allowances: tuple[Allowance, ...]
    merits: int
    flaws: int
    """The freebies that Flaws give back."""
    freebies: int
    faults: tuple[str, ...]
    unchosen: tuple[str, ...] = ()
    """The choices that the sheet cannot be submitted without."""

    @property
    def freebies_spent(self) -> int:
        return self.merits + sum(allowance.freebies for allowance in self.allowances)

    @property
    def freebies_left(self) -> int:
        return self.freebies + self.flaws - self.freebies_spent

    @property
    def breaches(self) -> list[str]:
        """What a storyteller must waive. A sheet can be approved while it still lacks things."""
        over = f"The sheet is over its budget by {counted(-self.freebies_left, 'freebie point')}."
        return [*self.faults, over] if self.freebies_left < 0 else [*self.faults]

    @property
    def problems(self) -> list[str]:
        """What keeps its player from submitting it."""
        missing = [f"Still to choose: {listed(self.unchosen)}."] if self.unchosen else []
        return [*self.breaches, *missing]


def free_start(who: Character, trait: Trait) -> int:
    return creatures.starts(who).get(trait.name, who.unset_rating(trait.name))


def _allowance(
    who: Character, name: str, traits: Sequence[Trait], allowed: int, section: Section = _PLAIN
) -> Allowance:
    favoured = creatures.favoured(who)
    picky = section.favoured_only and any(
        name in option.favours for option in who.options.values() for name in _names(traits)
    )
    free_to = who.kind.abilities_free_to
    may_be_free: list[int] = []
    never_free: list[int] = []
    for trait in traits:
        rating = who.rating(trait.name)
        for dot in range(free_start(who, trait) + 1, rating + 1) if rating else ():
            too_high = trait.kind in ABILITIES and free_to is not None and dot > free_to
            paid = too_high or (picky and trait.name not in favoured)
            (never_free if paid else may_be_free).append(price(who, "prices", trait) or 0)
    may_be_free += [
        price_written_in(who, "prices", name) or 0 for one in who.written_in if one.section == name
    ]
    # The free dots go on the dearest, so freebies pay for the cheapest.
    paid_for = [*never_free, *sorted(may_be_free)[: max(0, len(may_be_free) - allowed)]]
    spent = len(may_be_free) + len(never_free)
    return Allowance(name, spent, allowed, sum(paid_for), len(never_free), _names(traits))


def _names(traits: Sequence[Trait]) -> tuple[str, ...]:
    return tuple(trait.name for trait in traits)


def _ranked(
    who: Character, groups: Mapping[str, list[Trait]], allowances: Sequence[int]
) -> list[Allowance]:
    """Nobody has to name priorities: the group with most dots gets the largest allowance."""
    order = sorted(groups, key=lambda name: -_allowance(who, name, groups[name], 0).spent)
    allowed = dict(zip(order, sorted(allowances, reverse=True), strict=True))
    return [_allowance(who, name, traits, allowed[name]) for name, traits in groups.items()]


def allowances_of(who: Character) -> list[Allowance]:
    """Every group of traits that they can buy, even one with no free dots."""
    book, budget = who.book, budget_of(who)
    attributes = book.traits_of("attribute")
    by_domain = {
        domain.capitalize(): [one for one in attributes if (one.domain or "mental") == domain]
        for domain in _DOMAINS
    }
    by_kind = {f"{kind.capitalize()}s": book.traits_of(kind) for kind in ABILITIES}
    return [
        *_ranked(who, by_domain, budget.attributes),
        *_ranked(who, by_kind, budget.abilities),
        *_of_the_creature(who),
    ]


def spending_of(who: Character) -> Spending:
    book, budget, allowances = who.book, budget_of(who), allowances_of(who)
    merits = (trait for trait in book.traits_of("merit") if who.rating(trait.name))
    flaws = sum(who.rating(trait.name) for trait in book.traits_of("flaw"))
    return Spending(
        tuple(allowance for allowance in allowances if allowance.spent or allowance.allowed),
        sum(trait.cost if trait.cost is not None else who.rating(trait.name) for trait in merits),
        min(flaws, budget.most_from_flaws),
        budget.freebies,
        tuple(_faults(who, allowances)),
        tuple(choice.name for choice in creatures.unchosen(who) if not choice.any_text),
    )


def _of_the_creature(who: Character) -> Iterator[Allowance]:
    book, budget, kind = who.book, budget_of(who), who.kind

    def unsectioned(of: str) -> list[Trait]:
        found = (trait for trait in book.traits_of(of) if can_have(who, trait))
        return [trait for trait in found if not creatures.section_of(who, trait.name)]

    backgrounds = budget.backgrounds + kind.free_backgrounds
    yield _allowance(who, "Backgrounds", unsectioned("background"), backgrounds)
    powers = budget.powers + kind.free_powers
    if not kind.powers:
        yield _allowance(who, "Powers", unsectioned("power"), powers)
    for title, section, traits in creatures.sections_of(who):
        allowed = section.dots + (powers if title == kind.powers else 0)
        if section.led_by:
            # Dots that are spread about are not the highest one's, and so are not free.
            ratings = [who.rating(trait.name) for trait in traits]
            lead = who.rating(section.led_by)
            allowed += min(lead, max(ratings)) if sum(ratings) > max(ratings, default=0) else lead
        yield _allowance(who, title, traits, allowed, section)
    willpower = book.traits["Willpower"]
    free = 0 if "Willpower" in creatures.starts(who) else budget.willpower - willpower.start
    yield _allowance(who, "Willpower", [willpower], max(0, free))
    yield _allowance(who, "Pools", [one for one in unsectioned("pool") if one is not willpower], 0)


def most_at_start(who: Character, trait: Trait) -> int:
    """The highest rating that a new character can have."""
    if trait.kind in ("merit", "flaw") or trait.name in _HALVES:
        return trait.highest if creatures.is_own(who, trait) else 0
    if trait.name == "Supernatural Potency":
        return budget_of(who).potency
    section = who.kind.sections.get(creatures.section_of(who, trait.name), _PLAIN)
    if not can_have(who, trait) or (price(who, "prices", trait) is None and not section.dots):
        return free_start(who, trait)
    limits = (highest_rating(who, trait), section.highest_at_start, trait.granted_above)
    return max(free_start(who, trait), min(limit for limit in limits if limit is not None))


def too_high(who: Character) -> Iterator[tuple[str, int]]:
    """Each trait that is above what a new character can have, and that most."""
    traits = who.book.traits
    for name in who.book.traits.in_order(name for name in who.ratings if name in traits):
        if who.rating(name) > (most := most_at_start(who, traits[name])):
            yield name, most


def _faults(who: Character, allowances: Sequence[Allowance]) -> Iterator[str]:
    book = who.book
    for name, most in too_high(who):
        limit = f"can have at most {name} {most}" if most else f"cannot have {name}"
        yield f"A new {who.creature} {limit}."
    for name, start in creatures.starts(who).items():
        if who.ratings.get(name, start) < start:
            yield f"{name} starts at {start} for this {who.creature}, and is {who.rating(name)}."
    for power in who.written_in:
        if not who.kind.sections.get(power.section, _PLAIN).written_in:
            yield f"A new {who.creature} cannot have {power.name}."
    yield from eligibility.above_caps(who)
    for one in allowances:
        unpriced = (price(who, "prices", book.traits[name]) is None for name in one.traits)
        if one.allowed and one.spent > one.allowed and one.traits and all(unpriced):
            yield f"{one.name} takes {counted(one.allowed, 'dot')}, and freebies buy no more."
    resolve, composure, willpower = map(who.rating, (*_HALVES, "Willpower"))
    if resolve + composure != max(willpower, len(_HALVES)):
        yield f"Resolve {resolve} and Composure {composure} must add up to Willpower {willpower}."


def ready_made(who: Character, made: ReadyMade) -> Character:
    return replace(
        creatures.ready(who, made),
        specialties={trait: (text,) for trait, text in made.specialties.items()},
        virtue=made.virtue,
        vice=made.vice,
    )


def holds_own_work(who: Character) -> bool:
    """Whether a ready-made character would replace anything that could not be taken again."""
    blank = Character(who.book, who.id, who.name)
    untouched = (
        blank,
        fill_in(blank, {"Creature": who.creature}),
        *(ready_made(who, made) for made in who.book.ready_made.values()),
    )
    # A creature alone is one word to type again.
    kept = [name for name in CHOICES if name not in ("creature", "breed")]
    return not any(
        all(getattr(who, name) == getattr(one, name) for name in kept) for one in untouched
    )


def changed_choices(before: Character, after: Character) -> list[tuple[str, str, str]]:
    """Each choice that differs: its name, what it was and what it is."""
    old, new = choices_made(before), choices_made(after)
    pairs = ((name, old.get(name, ""), new.get(name, "")) for name in {**old, **new})
    return [(name, was or "none", now or "none") for name, was, now in pairs if was != now]


def choices_made(who: Character) -> dict[str, str]:
    return {
        "Creature": who.creature,
        "Breed": who.breed,
        "Virtue": who.virtue,
        "Vice": who.vice,
        **who.choices,
        **{power.name: f"level {power.level}" for power in who.written_in},
        **{name: str(who.rating(name)) for name in who.book.traits},
        **{f"{name} specialties": ", ".join(some) for name, some in who.specialties.items()},
    }
