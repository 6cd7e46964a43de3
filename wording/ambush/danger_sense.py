"""What Danger Sense tells its owner."""

from maple_shade.rules.ambush.danger_sense import (
    KNOWS_NATURE,
    MAY_ACT,
    VIGILANT_FROM,
    WHILE_VIGILANT,
    Sensed,
    free_turns,
)
from maple_shade.rules.ambush.directions import is_on_the_compass
from maple_shade.rules.phrases import counted, listed

TAG = "[Danger Sense]"


def whereabouts(direction: str, yards: int | None) -> str:
    bearing = f"to the {direction}" if is_on_the_compass(direction) else direction
    parts = [f"{counted(yards, 'yard')} away" if yards else "", bearing]
    return ", ".join(filter(None, parts))


def sensed_lines(sensed: Sensed) -> list[str]:
    place = whereabouts(sensed.direction, sensed.yards)
    if sensed.successes < MAY_ACT:
        somewhere = f", somewhere {place}" if place else ""
        return [f"{TAG} Something is wrong{somewhere}. You are alert, and may defend yourself."]
    lines = [f"Danger{f', {place}' if place else ''}. You may act fully."]
    if sensed.nature:
        lines.append(f"It is {sensed.nature}.")
    if sensed.free_turns:
        avoid = ", to prepare or to avoid it altogether" if sensed.free_turns > 1 else ""
        lines.append(
            f"You have {counted(sensed.free_turns, 'free turn')}{avoid}: +declare <action>"
        )
    if sensed.vigilant:
        lines.append("For the rest of the scene you cannot be ambushed, and miss no threat.")
    return [f"{TAG} {line}" for line in lines]


def needs_no_roll() -> str:
    return f"{TAG} You miss no threat this scene, so it counts as {WHILE_VIGILANT} successes."


def rung(successes: int) -> str:
    """What a storyteller owes a player who rolled for themselves."""
    if not successes:
        return f"{TAG} That senses nothing."
    turns = free_turns(successes)
    earned = {
        "a defense and the general direction": successes < MAY_ACT,
        "full action, the exact direction and distance": successes >= MAY_ACT,
        "the threat's nature": successes >= KNOWS_NATURE,
        counted(turns, "free turn"): turns,
        "no ambush for the scene": successes >= VIGILANT_FROM,
    }
    worth = listed(words for words, applies in earned.items() if applies)
    return f"{TAG} That is worth {worth}, as the story allows. The game records nothing lasting."
