"""The few rolls that whoever runs a scene asks about most, planned as they would be thrown."""

from dataclasses import dataclass, replace

from maple_shade.rules import natural_weapons, planning
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat import attacks, defense, rolling, soak, strikes
from maple_shade.rules.combat.blows import Injury
from maple_shade.rules.combat.state import Kind
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool

NAMES = ("Notice", "Sneak", "Attack", "Dodge", "Soak")
_NOTICE = RollRequest(Pool.of("Perception", "Alertness"))
_SNEAK = RollRequest(Pool.of("Dexterity", "Stealth"))


@dataclass(frozen=True, slots=True)
class KeyPool:
    name: str
    rolled: str
    dice: int
    difficulty: int


def key_pools(who: Character) -> list[KeyPool]:
    """With wounds and effects, but against nobody in particular."""
    requests = ([_NOTICE], [_SNEAK], [_attack(who)], [_dodge(who)], _soaks(who))
    return [_planned(who, name, some) for name, some in zip(NAMES, requests, strict=True)]


def _planned(who: Character, name: str, requests: list[RollRequest]) -> KeyPool:
    plans = [planning.plan_unchecked(who, replace(one, cut_to_limit=True)) for one in requests]
    return KeyPool(
        name,
        " + ".join(plan.title for plan in plans),
        sum(max(0, plan.dice.total) for plan in plans),
        plans[0].difficulty.total if plans else _NOTICE.difficulty.total,
    )


def _attack(who: Character) -> RollRequest:
    action, bared = strikes.with_what_is_in_hand(who, who.id), natural_weapons.bared(who)
    natural = bared.get(natural_weapons.best(bared)) if action.any_natural else None
    return attacks.usual_request(who, action, natural)


def _dodge(who: Character) -> RollRequest:
    ability = rolling.better(who, defense.ABILITIES[Kind.DODGE])
    return RollRequest(Pool.of("Dexterity", ability), kinds=(RollKind.DEFENSE, RollKind.DODGE))


def _soaks(who: Character) -> list[RollRequest]:
    return soak.requests_for(who, Injury(who.id, Harm.BASHING), None)
