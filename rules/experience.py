"""Raising a trait, or learning a power, with experience."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from maple_shade.rules import creatures, eligibility, powers, prices, traits
from maple_shade.rules.character import Character, WrittenIn
from maple_shade.rules.creature_tables import Sum
from maple_shade.rules.names import fold, spelt
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import ABILITIES, Trait

type Wanted = Trait | WrittenIn

_HALVES = ("Resolve", "Composure")


@dataclass(frozen=True, slots=True)
class Quote:
    """One step up, and what it costs one character just now."""

    wanted: Wanted
    rating: int
    """What the step brings it to. For a power that is learned, its level."""
    price: int
    why: str
    kind: str
    """As the setting `xp_approval` names it."""

    @property
    def label(self) -> str:
        if isinstance(self.wanted, WrittenIn) or self.wanted.kind == "learned":
            return self.wanted.name + (f" (level {self.rating})" if self.rating else "")
        return f"{self.wanted.name} {self.rating}"


def quote(who: Character, wanted: Wanted) -> Quote:
    """Refuses what they could not buy, however much experience they had."""
    if isinstance(wanted, WrittenIn):
        found = _written_in(who, wanted)
    elif not creatures.is_own(who, wanted):
        kept = " What the sheet has, it keeps." if who.rating(wanted.name) else ""
        raise Refusal(_not_for_sale(who, wanted), eligibility.whose(who, wanted) + kept)
    else:
        found = _learned(who, wanted) if wanted.kind == "learned" else _next_dot(who, wanted)
    refuse_if_any(eligibility.newly_barred(who, _with_step(who, wanted)))
    return found


def waits(who: Character, step: Quote) -> bool:
    """Whether it needs a storyteller's yes. A free dot follows from one that had it."""
    return step.price > 0 and step.kind in who.book.settings.xp_approval


def raised(who: Character, wanted: Wanted) -> Character:
    return granted(paying(who, quote(who, wanted).price), wanted)


def paying(who: Character, price: int) -> Character:
    if price > who.experience:
        raise Refusal(f"That costs {price} experience, and {who.name} has {who.experience}.")
    return replace(who, experience=who.experience - price)


def granted(who: Character, wanted: Wanted) -> Character:
    """With the step and all that rises with it, unpaid."""
    after = _with_step(who, wanted)
    following = {**dict(_led(after, wanted.name)), **dict(_pools_following(after, wanted.name))}
    return replace(after, ratings={**after.ratings, **following})


def awarded(who: Character, beats: int) -> Character:
    """Fewer than none is a correction."""
    after = traits.earn_beats(who, beats)
    if after.experience < 0:
        has = f"{who.experience} experience and {counted(who.beats, 'Beat')}"
        raise Refusal(f"{who.name} has only {has}, and cannot go below zero.")
    return after


def priced_as(name: str) -> str:
    """Willpower is the sum of Resolve and Composure, so a dot of either is one of Willpower."""
    return "Willpower" if name in _HALVES else name


def free_to_raise(who: Character) -> list[str]:
    """The traits, of which they may pick one, that lag behind the trait that leads them."""
    return [name for _, names in _lagging(who) for name in names]


def _not_for_sale(who: Character, trait: Trait) -> str:
    return f"A {who.creature} cannot raise {trait.name} with experience."


def _next_dot(who: Character, wanted: Trait) -> Quote:
    trait = who.book.traits[priced_as(wanted.name)]
    rating, times = who.rating(trait.name), prices.price(who, "times_rating", trait)
    if times is None or not prices.can_have(who, trait):
        raise Refusal(_not_for_sale(who, trait))
    if trait.creation_only:
        raise Refusal(f"{trait.name} is fixed at creation. Only a storyteller can change it.")
    if trait.name in eligibility.lacks(who):
        raise Refusal(f"{who.name}'s sheet has no {trait.name} yet. A storyteller sets it.")
    kind = "ability" if trait.kind in ABILITIES else trait.kind
    if kind == "merit":
        if rating:
            raise Refusal(f"{who.name} already has {trait.name}.")
        cost = trait.cost or 1
        return Quote(wanted, cost, times * cost, f"{times} x its cost of {cost}", kind)
    if rating >= prices.highest_rating(who, trait):
        raise Refusal(f"{who.name} has {trait.name} {rating}, which is as far as experience goes.")
    if leader := next((by for by, names in _lagging(who) if trait.name in names), None):
        price, why = 0, f"it rises free as far as {leader}"
    elif rating:
        price = times * rating
        why = f"{times} x the present {trait.name} of {rating}{_favour(who, trait, 'times_rating')}"
    else:
        price = prices.price(who, "first_dot", trait) or times
        why = f"a first dot{_favour(who, trait, 'first_dot')}"
    return Quote(wanted, who.rating(wanted.name) + 1, price, why, kind)


def _learned(who: Character, trait: Trait) -> Quote:
    row = who.book.powers[trait.name]
    if who.rating(row.name):
        raise Refusal(f"{who.name} has already learned {row.name}.")
    if short := powers.lacking(who, row):
        raise Refusal(f"To learn {row.name}, {who.name} needs {listed(short)}.")
    if not row.level:
        return Quote(trait, 0, row.price, "what it costs anyone to learn", "power")
    if (times := prices.price(who, "times_rating", trait)) is None:
        raise Refusal(_not_for_sale(who, trait))
    why = f"{times} x its level of {row.level}{_favour(who, trait, 'times_rating')}"
    return Quote(trait, row.level, times * row.level, why, "power")


def _written_in(who: Character, power: WrittenIn) -> Quote:
    section = who.kind.sections.get(power.section)
    times = prices.price_written_in(who, "times_rating", power.section)
    if not (section and section.written_in) or times is None:
        raise Refusal(f"A {who.creature} cannot buy {power.section} that no table has.")
    if any(fold(one.name) == fold(power.name) for one in who.written_in):
        raise Refusal(f"{who.name} has already learned {power.name}.")
    if spelt(power.name, who.book.traits):
        raise Refusal(f"{power.name} is in the tables, and is bought by its name alone.")
    if not power.level:
        raise Refusal("A power's level is 1 or more.")
    why = f"{times} x its level of {power.level}, as no table has it"
    return Quote(power, power.level, times * power.level, why, "power")


def _favour(who: Character, trait: Trait, price_list: prices.PriceList) -> str:
    """What their choices have to do with a price, as a clause to end its reason."""
    names = {trait.name, creatures.section_of(who, trait.name)}
    favour_counts = not names.isdisjoint(getattr(who.kind.favoured_costs, price_list))
    if favour_counts and trait.name in creatures.favoured(who):
        by = (choice for choice, option in who.options.items() if trait.name in option.favours)
        whose = next((f"the {choice} {who.chose(choice)}" for choice in by), None)
        return f", as {whose or f'every {who.creature}'} favours it"
    for choice, option in who.options.items():
        if not names.isdisjoint(getattr(option.costs, price_list)):
            return f", as for any {who.chose(choice)}"
    if not favour_counts:
        return ""
    deciding = [
        choice
        for choice in who.kind.choices
        if any(option.favours for option in who.book.choices[choice].options.values())
    ]
    if unchosen := [choice for choice in deciding if not who.chose(choice)]:
        return f", in full until a storyteller sets the sheet's {listed(unchosen)}"
    return f", as it is outside the {listed(deciding)}" if deciding else ""


def _with_step(who: Character, wanted: Wanted) -> Character:
    if isinstance(wanted, WrittenIn):
        return traits.with_written_in(who, wanted)
    return replace(who, ratings={**who.ratings, **_dots(who, wanted)})


def _dots(who: Character, trait: Trait) -> dict[str, int]:
    """Willpower rises together with Resolve or Composure, since it is their sum."""
    if trait.kind == "merit":
        return {trait.name: trait.cost or 1}
    if priced_as(trait.name) != "Willpower":
        return {trait.name: who.rating(trait.name) + 1}
    halves = {name: who.rating(name) for name in _HALVES}
    if who.rating("Willpower") < len(_HALVES):
        # Each half is at least 1, so together they are ahead of it.
        if trait.name in halves:
            raise Refusal(f"Raise Willpower to {len(_HALVES)} first.")
        return {"Willpower": who.rating("Willpower") + 1}
    rising = trait.name if trait.name in halves else min(halves, key=halves.__getitem__)
    if halves[rising] < who.book.traits[rising].highest:
        halves[rising] += 1
    elif rising == trait.name:
        raise Refusal(f"{who.name} has {rising} {halves[rising]}, which is the most.")
    return {**halves, "Willpower": who.rating("Willpower") + 1}


def _lagging(who: Character) -> Iterator[tuple[str, list[str]]]:
    """Each trait that is ahead of the section which it leads, and that section's highest."""
    for _, section, held in creatures.sections_of(who):
        if section.led_by and held:
            best = max(who.rating(trait.name) for trait in held)
            if best < who.rating(section.led_by):
                yield section.led_by, [one.name for one in held if who.rating(one.name) == best]


def _led(who: Character, bought: str) -> Iterator[tuple[str, int]]:
    """Where several are level, the player picks which is to rise."""
    for leader, (name, *level_with_it) in _lagging(who):
        if leader == bought and not level_with_it:
            yield name, min(who.rating(leader), who.book.traits[name].highest)


def _pools_following(who: Character, bought: str) -> Iterator[tuple[str, int]]:
    """A pool that has no price of its own grows with the trait that sizes it."""
    for pool, scale in who.kind.maxima.items():
        if scale.by == bought and pool in who.ratings:
            yield pool, max(who.rating(pool), who.unset_rating(pool))
    for name, start in who.kind.starts.items():
        trait = who.book.traits[name]
        follows = isinstance(start, Sum) and bought in start.sum and trait.kind == "pool"
        if follows and prices.price(who, "times_rating", trait) is None:
            yield name, max(who.rating(name), creatures.starts(who)[name])
