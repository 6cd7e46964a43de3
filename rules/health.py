"""The health track: taking damage, its penalty, and healing."""

from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.character import Character, Fate, Harm, Wounds
from maple_shade.rules.durations import DAY, HOUR, TURN
from maple_shade.rules.effects import Affects
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import HealthLevel
from maple_shade.rules.terms import Term, Topic

AGGRAVATED_COST = 5


def levels(who: Character) -> list[HealthLevel]:
    """The track from the top down. Extra levels repeat the first."""
    track = sorted(who.book.health.values(), key=lambda level: level.place)
    return [track[0]] * who.total_of(Affects.HEALTH_LEVELS) + track


def boxes(who: Character) -> list[Harm]:
    """What fills each level, from the top down: worse damage sits on top."""
    return [harm for harm in reversed(Harm) for _ in range(getattr(who.wounds, harm))]


def worst_level(who: Character) -> HealthLevel | None:
    return levels(who)[: who.wounds.total][-1] if who.wounds.total else None


def is_down(who: Character) -> bool:
    if who.fate is not Fate.ALIVE or who.staked:
        return True
    return who.wounds.total >= len(who.book.health) and who.wounds.total >= len(levels(who))


def state(who: Character) -> str:
    if who.fate is not Fate.ALIVE:
        return who.fate.value
    if who.staked:
        return "paralysed"
    level = worst_level(who)
    return level.name if level else "unhurt"


def as_seen(who: Character) -> Character:
    """For anyone else's eyes. Torpor passes for dying, or it would mark the undead."""
    return replace(who, fate=Fate.DYING) if who.fate is Fate.TORPOR else who


def seen_state(who: Character) -> str:
    return state(as_seen(who))


def unable(who: Character) -> list[str]:
    """Why they cannot act, if they cannot."""
    if is_down(who):
        return [f"{who.name} is {state(who)}, and cannot act."]
    return [f"{who.name} is stunned, and cannot act."] if who.stunned_until else []


def penalty(who: Character) -> Term:
    level = worst_level(who)
    return Term(-level.penalty if level else 0, level.name if level else "", Topic.HEALTH)


def hurt(who: Character, harm: Harm, amount: int) -> Character:
    size = len(levels(who))
    wounds, fate = who.wounds, who.fate
    for _ in range(amount):
        if wounds.total < size:
            wounds = _changed(wounds, harm, 1)
        elif wounds.bashing:
            worse = Harm.LETHAL if harm is Harm.BASHING else harm
            wounds = _changed(_changed(wounds, Harm.BASHING, -1), worse, 1)
        elif fate in (Fate.ALIVE, Fate.TORPOR):
            sleeps = who.kind.undead and harm is not Harm.AGGRAVATED
            fate = Fate.TORPOR if sleeps else Fate.DYING
    return replace(who, wounds=wounds, fate=fate, stabilized=who.stabilized and not amount)


def heal(who: Character, harm: Harm, amount: int) -> Character:
    if (held := getattr(who.wounds, harm)) < amount:
        raise Refusal(f"{who.name} has {held} {harm} damage, so cannot heal {amount}.")
    fate = Fate.DEAD if who.fate is Fate.DEAD else Fate.ALIVE
    return replace(who, wounds=_changed(who.wounds, harm, -amount), fate=fate)


def heal_by_spending(who: Character, harm: Harm, amount: int) -> Character:
    if not who.kind.heals_with:
        raise Refusal(
            f"A {who.creature} heals with time, which +health shows. "
            "Only a storyteller can heal a wound at once."
        )
    if who.fate is not Fate.ALIVE or who.staked:
        raise Refusal(f"{who.name} is {state(who)}, and heals only when a storyteller rules.")
    cost = amount * (AGGRAVATED_COST if harm is Harm.AGGRAVATED else 1)
    return traits.spend(heal(who, harm, amount), who.kind.heals_with, cost)


def regenerates(who: Character) -> bool:
    """Whether a level will heal within a turn."""
    shifted = who.kind.healing == "shapeshifter" and bool(who.form)
    light = who.wounds.bashing + who.wounds.lethal
    return shifted and who.book.forms[who.form].regenerates and light > 0 and who.fate is Fate.ALIVE


def healing_time(who: Character) -> int | None:
    """Seconds that the worst level takes to heal on the clock, if it does."""
    level = worst_level(who)
    if level is None or who.fate is not Fate.ALIVE or who.kind.healing == "none":
        return None
    if regenerates(who):
        return None if who.fighting else TURN
    harm = boxes(who)[-1]
    if harm is Harm.AGGRAVATED and who.kind.healing == "shapeshifter":
        return DAY
    return round(HOUR * (level.bashing_hours if harm is Harm.BASHING else level.lethal_hours))


def _changed(wounds: Wounds, harm: Harm, amount: int) -> Wounds:
    return replace(wounds, **{harm.value: getattr(wounds, harm) + amount})
