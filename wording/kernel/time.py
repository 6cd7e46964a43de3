"""What is running on the clock, and what it has done."""

from collections.abc import Iterator

from maple_shade.rules import conditions, health, lasting, turns
from maple_shade.rules.character import Character, Harm, RunningPower
from maple_shade.rules.durations import date_words, duration_words
from maple_shade.rules.phrases import counted, listed
from maple_shade.wording.blocks import Block, Heading, Table

type Timer = tuple[int, str]


def what_passed(before: Character, after: Character) -> Iterator[str]:
    healed = {harm: getattr(before.wounds, harm) - getattr(after.wounds, harm) for harm in Harm}
    if levels := [counted(number, f"{harm} level") for harm, number in healed.items() if number]:
        yield f"[Health] You heal {listed(levels)}, and are now {health.state(after)}."
    points = after.points("Willpower")
    if back := points - before.points("Willpower"):
        returns = "A point returns" if back == 1 else f"{back} points return"
        yield f"[Willpower] {returns}: Willpower {points}/{after.rating('Willpower')}."
    if before.stunned_until and not after.stunned_until:
        yield "[Health] You are no longer stunned."
    for held in before.conditions:
        if not conditions.is_among(held, after.conditions):
            yield f"[Condition] {conditions.described(held)} has run out."
    for power in before.powers:
        if power not in after.powers:
            yield f"[Power] {power.name} has ended."
    for one in lasting.ended(before.lasting, after.lasting):
        yield f"[Effect] You are no longer under {lasting.shown_name(one.name, one.known_to)}."


def power_words(power: RunningPower, now: int) -> str:
    lasts = "in this fight" if power.until is None else duration_words(power.until - now)
    effect = turns.effect_words(power)
    left = counted(turns.turns_left(power, now), "turn")
    return f"{power.name}: {left} ({lasts})" + (f", {effect}" if effect else "")


def sheet_timers(who: Character, payday_at: int | None) -> list[Timer]:
    found = [
        (who.heals_at, "A wound heals"),
        (who.willpower_at, "Willpower returns"),
        (who.stunned_until, "The stun ends"),
        (payday_at, "Payday"),
        *(
            (held.until, f"{conditions.described(held)} ends")
            for held in who.conditions
            if not held.for_the_scene
        ),
        *((power.until, f"{power.name} ends") for power in who.powers),
        *(
            (one.until, f"{lasting.shown_name(one.name, one.known_to)} ends")
            for one in who.lasting
            if not one.for_the_scene
        ),
    ]
    return [(moment, what) for moment, what in found if moment]


def timer_list(name: str, timers: list[Timer], now: int) -> list[Block]:
    if not timers:
        return [f"Nothing is running on the clock for {name}."]
    rows = [(what, duration_words(at - now), date_words(at)) for at, what in sorted(timers)]
    return [Heading(f"Timers for {name}"), Table(("What", "In", "On"), rows)]
