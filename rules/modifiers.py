"""Which of a character's effects count in one roll, and the terms that they come to."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from maple_shade.rules import gear
from maple_shade.rules.character import ActiveEffect, Character, Item
from maple_shade.rules.conditions import described
from maple_shade.rules.effects import Affects, Origin, RollKind, Source
from maple_shade.rules.names import fold
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Term

SHEER = frozenset({RollKind.DAMAGE, RollKind.BODY_SOAK, RollKind.GEAR_SOAK})
"""Rolls of sheer force or toughness, which no wound hinders."""
_IN_ROLLS = (Affects.DICE, Affects.DIFFICULTY)
_WORN = (Origin.GEAR, Origin.SHIELD)


@dataclass(frozen=True, slots=True)
class Situation:
    """What is being rolled, where, and at whom."""

    pool: Pool
    _: KW_ONLY
    kinds: tuple[RollKind, ...] = ()
    target_id: int | None = None
    tactic: tuple[str, str] | None = None
    """The Tactic that it is part of, and that Tactic's target."""
    weapon: str = ""
    surroundings: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    """The sources that a storyteller lets count."""
    sources: tuple[Source, ...] = ()
    """Those that bear on this roll alone."""

    @property
    def hindered(self) -> bool:
        """Whether it is a roll that wounds hinder."""
        return SHEER.isdisjoint(self.kinds) and set(self.pool.traits) != {"Willpower"}


def in_play(who: Character, situation: Situation, willpower: bool = False) -> list[ActiveEffect]:
    """The effects that change this roll. `willpower` says that a point is being spent on it."""
    if situation.weapon and Item(situation.weapon) in who.gear:
        # Odds are asked before the weapon is drawn, and a thrown one has left the hand.
        who = gear.use(who, Item(situation.weapon))
    active = [
        *(ActiveEffect(one, source) for source in situation.sources for one in source.effects),
        *(one for one in who.effects if one.effect.affects in _IN_ROLLS or one.effect.rolls),
    ]
    if not active:
        return []
    aims = _aims(who, situation)
    counting = [
        one
        for one in sorted(active, key=lambda one: one.source.origin)
        if _aimed(one, aims)
        and _fits(one, situation)
        and who.amount_of(one)
        and not _outside_limits(who, one, situation, willpower)
    ]
    return [one for one in counting if not _outdone(one, counting)]


def terms_of(who: Character, active: ActiveEffect, pool: Pool) -> Iterator[Term]:
    """What an effect that is in play adds to the dice or the difficulty."""
    effect, source, amount = active.effect, active.source, who.amount_of(active)
    if effect.affects is not Affects.TRAIT:
        yield source.term(amount, described(active.held) if active.held else "")
    elif effect.trait in pool.traits:
        label = f"{effect.trait} while {source.name}" if active.held else ""
        yield source.term(max(amount, -who.value(effect.trait)), label)


def _aims(who: Character, situation: Situation) -> set[str | None]:
    """All that an effect's `to` may say of this roll."""
    traits = situation.pool.traits
    aims = {*situation.kinds, *traits, *(who.book.traits[name].domain for name in traits)}
    if situation.hindered:
        aims.add(RollKind.ALL)
    if situation.tactic:
        aims.add(situation.tactic[0])
    if "Dodge" in traits:
        aims.add(RollKind.DODGE)
    return aims


def _aimed(active: ActiveEffect, aims: set[str | None]) -> bool:
    # What is worn soaks in a roll of its own, where the body soaks at another difficulty.
    soak = RollKind.GEAR_SOAK if active.source.origin in _WORN else RollKind.BODY_SOAK
    rolls = [soak if aim is RollKind.SOAK else aim for aim in active.effect.rolls]
    return not rolls or not aims.isdisjoint(rolls)


def _fits(active: ActiveEffect, situation: Situation) -> bool:
    effect, source = active.effect, active.source
    wanted, here = map(fold, effect.surroundings), map(fold, situation.surroundings)
    if effect.surroundings and set(wanted).isdisjoint(here):
        return False
    if effect.if_allowed and source.name not in situation.allowed:
        return False
    # A trait that the pool names has given its dots already.
    named = source.origin is Origin.TRAIT and source.name in situation.pool.traits
    return not (named and active.lends_dots)


def _outside_limits(
    who: Character, active: ActiveEffect, situation: Situation, willpower: bool
) -> bool:
    """Whether a Condition's own keys keep its dice and difficulty out of this roll."""
    held = active.held
    if held is None or active.effect.affects is Affects.TRAIT:
        return False
    row, rolled = who.book.conditions[held.name], situation.pool.traits
    domains = {who.book.traits[name].domain for name in rolled}
    aimed = situation.target_id is not None and situation.target_id == held.source_id
    return bool(
        (row.domains and domains.isdisjoint(row.domains))
        or (row.traits and set(rolled).isdisjoint(row.traits))
        or (row.against_source and not aimed)
        or (row.same_tactic and situation.tactic != (held.tactic, held.source))
        or (row.unless_willpower and willpower)
    )


def _outdone(active: ActiveEffect, counting: list[ActiveEffect]) -> bool:
    if not active.source.camouflage:
        return False
    affects = active.effect.affects
    rivals = (one for one in counting if one.source.camouflage and one.effect.affects is affects)
    return active is not max(rivals, key=lambda one: abs(one.effect.amount))
