"""Which effects count in one roll, and the terms that they come to."""

from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, dataclass, replace

from msgspec import structs

from maple_shade.rules import gear
from maple_shade.rules.character import ActiveEffect, Character
from maple_shade.rules.conditions import TacticAim, described
from maple_shade.rules.effects import INCOMING, Affects, Effect, KnownTo, Origin, RollKind, Source
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Term
from maple_shade.rules.vocabulary import same_word

SHEER = frozenset({RollKind.DAMAGE, RollKind.BODY_SOAK, RollKind.GEAR_SOAK})
"""Rolls of sheer force or toughness, which no wound hinders."""
_WORN = (Origin.GEAR, Origin.SHIELD)


@dataclass(frozen=True, slots=True)
class Situation:
    """What is being rolled, where, and at whom."""

    pool: Pool
    _: KW_ONLY
    kinds: tuple[RollKind, ...] = ()
    target_id: int | None = None
    """Whom the roller aims it at."""
    opponent: Character | None = None
    """The other party: that target, or whoever the roller is answering."""
    foreseen: bool = False
    """It uses only what the roller knows of the opponent, as odds do."""
    tactic: TacticAim | None = None
    """The Tactic that it is part of."""
    power: str = ""
    weapon: str = ""
    surroundings: tuple[str, ...] | None = None
    """In place of the roller's own."""
    allowed: tuple[str, ...] = ()
    """The sources that a storyteller lets count."""
    sources: tuple[Source, ...] = ()
    """Those that bear on this roll alone."""

    @property
    def hindered(self) -> bool:
        """Whether it is a roll that wounds hinder."""
        return SHEER.isdisjoint(self.kinds) and set(self.pool.traits) != {"Willpower"}


def in_play(
    who: Character, situation: Situation, willpower: bool = False, claimed: Collection[str] = ()
) -> list[ActiveEffect]:
    """The effects that change this roll. `willpower` says that a point is being spent on it."""
    if (weapon := situation.weapon) and who.carries(weapon) and not gear.in_use(who, weapon):
        # Odds are asked before the weapon is drawn, and a thrown one has left the hand.
        who = gear.use(who, gear.named(who, weapon))
    if situation.surroundings not in (None, who.surroundings):
        who = replace(who, surroundings=situation.surroundings or ())
    sources = (*situation.sources, *_incoming(who, situation))
    active = [
        *(
            ActiveEffect(one, source)
            for source in sources
            for one in source.effects
            if who.meets(one)
        ),
        *(one for one in who.effects if one.effect.depends_on_the_roll),
    ]
    if not active:
        return []
    aims = _aims(who, situation)
    counting = [
        one
        for one in active
        if _aimed(one, aims)
        and _fits(one, situation, claimed)
        and who.amount_of(one)
        and not _outside_limits(who, one, situation, willpower)
    ]
    counting.sort(key=lambda one: one.source.origin)
    return [_discreet(one, situation) for one in counting if not _outdone(one, counting)]


def _discreet(active: ActiveEffect, situation: Situation) -> ActiveEffect:
    """To name what counts only against some creature would tell the room who is one."""
    other, source = situation.opponent, active.source
    if active.effect.against and other and not other.entity_kind and source.known_to is KnownTo.ALL:
        return structs.replace(active, source=structs.replace(source, known_to=KnownTo.BEARER))
    return active


def terms_of(who: Character, active: ActiveEffect, pool: Pool) -> Iterator[Term]:
    """What an effect that is in play adds to the dice, the difficulty or the successes."""
    effect, source, amount = active.effect, active.source, who.amount_of(active)
    if effect.affects is not Affects.TRAIT:
        yield source.term(amount, described(active.held) if active.held else "")
    elif effect.trait in pool.traits and not who.fixing(effect.trait):
        label = f"{effect.trait} while {source.name}" if active.held else ""
        yield source.term(max(amount, -who.value(effect.trait)), label)


def _incoming(who: Character, situation: Situation) -> Iterator[Source]:
    """What the opponent's effects do to rolls at them, as if they were the roller's own."""
    other = situation.opponent
    if other is None or not situation.kinds:
        return
    for active in other.effects:
        effect, source = active.effect, active.source
        rolls = tuple(INCOMING[roll] for roll in effect.rolls if roll in INCOMING)
        # Whoever is being looked for shows nothing of what hides them.
        seen = source.known_to is KnownTo.ALL and RollKind.SPOTTING not in situation.kinds
        if rolls and _is_among(who, effect.against) and (seen or not situation.foreseen):
            marks_roller = effect.against and not who.entity_kind
            known_to = KnownTo.BEARER if marks_roller else KnownTo.ALL
            yield Source(
                f"for the target's {source.name}",
                Origin.OPPONENT,
                source.rule,
                (Effect(effect.affects, other.amount_of(active), effect.trait, rolls=rolls),),
                known_to if seen else KnownTo.STORYTELLERS,
            )


def _is_among(who: Character | None, beings: tuple[str, ...]) -> bool:
    """An entity is of its kind, and not of the creature that its sheet was made as."""
    if not beings or who is None:
        return not beings
    return any(same_word(name, who.entity_kind or who.creature) for name in beings)


def _aims(who: Character, situation: Situation) -> set[str | None]:
    """All that an effect's `to` may say of this roll."""
    traits = situation.pool.traits
    aims = {*situation.kinds, *traits, *(who.book.traits[name].domain for name in traits)}
    if situation.hindered:
        aims.add(RollKind.ALL)
    if situation.tactic:
        aims.add(situation.tactic.tactic)
    if situation.power:
        aims.add(situation.power)
    if "Dodge" in traits:
        aims.add(RollKind.DODGE)
    return aims


def _aimed(active: ActiveEffect, aims: set[str | None]) -> bool:
    rolls = active.effect.rolls
    if RollKind.SOAK in rolls:
        # What is worn soaks in a roll of its own, where the body soaks at another difficulty.
        rolls += (RollKind.GEAR_SOAK if active.source.origin in _WORN else RollKind.BODY_SOAK,)
    return not rolls or not aims.isdisjoint(rolls)


def _fits(active: ActiveEffect, situation: Situation, claimed: Collection[str]) -> bool:
    effect, source = active.effect, active.source
    if not _is_among(None if situation.foreseen else situation.opponent, effect.against):
        return False
    if effect.if_claimed and source.name not in claimed:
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
        or (row.same_tactic and not (situation.tactic and situation.tactic.repeats(held)))
        or (row.unless_willpower and willpower)
    )


def _outdone(active: ActiveEffect, counting: list[ActiveEffect]) -> bool:
    if not active.source.camouflage:
        return False
    affects = active.effect.affects
    rivals = (one for one in counting if one.source.camouflage and one.effect.affects is affects)
    return active is not max(rivals, key=lambda one: abs(one.effect.amount))
