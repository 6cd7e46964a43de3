"""All that a new character can be given, laid out for choosing by eye."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from maple_shade.rules import chargen, creatures, eligibility
from maple_shade.rules.character import Character, WrittenIn
from maple_shade.rules.chargen import Allowance
from maple_shade.rules.tables import Trait

MERITS, FLAWS, OTHER = "Merits", "Flaws", "Other traits"


@dataclass(frozen=True, slots=True)
class OfferedTrait:
    trait: Trait
    ratings: tuple[int, ...]
    """Those that can be picked. The present one is among them, even if it is against the rules."""

    @property
    def is_all_or_nothing(self) -> bool:
        return self.trait.cost is not None or self.trait.kind == "learned"


@dataclass(frozen=True, slots=True)
class OfferedGroup:
    name: str
    traits: tuple[OfferedTrait, ...]
    allowance: Allowance | None = None


def groups(who: Character) -> list[OfferedGroup]:
    book, allowances = who.book, chargen.allowances_of(who)
    found = [OfferedGroup(one.name, _offered(who, one.traits), one) for one in allowances]
    placed = {name for allowance in allowances for name in allowance.traits}
    rest: dict[str, list[str]] = {OTHER: [], MERITS: [], FLAWS: []}
    for trait in book.traits.values():
        if trait.name not in placed:
            rest[{"merit": MERITS, "flaw": FLAWS}.get(trait.kind, OTHER)].append(trait.name)
    found += [OfferedGroup(title, _offered(who, names)) for title, names in rest.items()]
    return [group for group in found if group.traits or takes_written_in(who, group.name)]


def is_offered(who: Character, name: str) -> bool:
    """Whether it is a trait in one of their `groups`."""
    return name in who.book.traits and bool(_ratings(who, who.book.traits[name]))


def takes_written_in(who: Character, title: str) -> bool:
    return title in who.kind.sections and who.kind.sections[title].written_in


def _offered(who: Character, names: Iterable[str]) -> tuple[OfferedTrait, ...]:
    traits = (who.book.traits[name] for name in names)
    return tuple(OfferedTrait(one, ratings) for one in traits if (ratings := _ratings(who, one)))


def _ratings(who: Character, trait: Trait) -> tuple[int, ...]:
    most, now = chargen.most_at_start(who, trait), who.rating(trait.name)
    if not most:
        return ()
    if trait.cost is not None:
        return 0, now or trait.cost or 1
    if trait.kind == "learned":
        taken = replace(who, ratings={**who.ratings, trait.name: 1})
        return () if eligibility.newly_barred(who, taken) else (0, now or 1)
    # Integrity can begin lower than it usually does.
    may_be_lower = trait.kind == "core" and trait.name not in creatures.starts(who)
    least = trait.lowest if may_be_lower else chargen.free_start(who, trait)
    return tuple(range(min(least, now), max(most, now) + 1))


def left_over(who: Character) -> list[Trait | WrittenIn]:
    """What they have and cannot have at all, as after a change of creature."""
    traits = (who.book.traits[name] for name, most in chargen.too_high(who) if not most)
    return [*traits, *(one for one in who.written_in if not takes_written_in(who, one.section))]


def without_left_overs(who: Character) -> Character:
    """Unset, and not 0, so that a pool is its usual size again if they change back."""
    gone = {one.name for one in left_over(who)}
    return replace(
        who,
        ratings={name: dots for name, dots in who.ratings.items() if name not in gone},
        written_in=tuple(one for one in who.written_in if one.name not in gone),
    )
