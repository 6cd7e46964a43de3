"""What the passing of IC time does to a character."""

from dataclasses import replace

from maple_shade.rules import health, lasting, traits
from maple_shade.rules.character import Character, Fate
from maple_shade.rules.durations import DAY


def retimed(before: Character, after: Character, now: int) -> Character:
    """Start or stop the healing and Willpower timers that a change calls for."""
    takes = health.healing_time(after)
    same_wound = takes == health.healing_time(before) and before.wounds == after.wounds
    heals_at = after.heals_at if same_wound else None
    return replace(
        after,
        stabilized=after.stabilized and after.fate is Fate.DYING,
        heals_at=None if takes is None else heals_at or now + takes,
        willpower_at=(after.willpower_at or now + DAY) if _lacks_willpower(after) else None,
    )


def passed(who: Character, now: int, in_a_scene: bool = False) -> Character:
    """With everything done that is due by now."""

    def due(moment: int | None) -> bool:
        return moment is not None and moment <= now

    # Each timer runs on from when it fell due, so that a late look loses no time.
    while (moment := who.heals_at) is not None and due(moment):
        mended = health.heal(who, health.boxes(who)[-1], 1) if health.healing_time(who) else who
        takes = health.healing_time(mended)
        who = replace(mended, heals_at=None if takes is None else moment + takes)
    while (moment := who.willpower_at) is not None and due(moment):
        who = traits.regain(who, "Willpower")
        who = replace(who, willpower_at=moment + DAY if _lacks_willpower(who) else None)
    return replace(
        who,
        brief_stun=who.brief_stun and not due(who.stunned_until),
        stunned_until=None if due(who.stunned_until) else who.stunned_until,
        conditions=lasting.still_on(who.conditions, now, in_a_scene or who.fighting),
        powers=tuple(power for power in who.powers if not due(power.until)),
        lasting=lasting.still_on(who.lasting, now, in_a_scene or who.fighting),
    )


def _lacks_willpower(who: Character) -> bool:
    return who.points("Willpower") < who.rating("Willpower")
