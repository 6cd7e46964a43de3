"""From a typed declaration to its actions."""

import re
from dataclasses import replace

from maple_shade.rules.combat.actions import MANEUVERS
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import NO_SWITCHES, Action, Kind
from maple_shade.rules.names import choose, fold, pick
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any

MOST_ACTIONS = 10
# Whole words only, so that they make no prefix of a real verb ambiguous.
_SYNONYMS = {
    "fire": Kind.SHOOT,
    "grab": Kind.GRAPPLE,
    "lock": Kind.JOINT_LOCK,
    "jointlock": Kind.JOINT_LOCK,
    "breakfree": Kind.BREAK_FREE,
    "letgo": Kind.LET_GO,
    "release": Kind.LET_GO,
    "wait": Kind.PASS,
}
_UNARMED_VERBS = ("punch", "kick")
_SWITCHES = {
    "wp": "willpower",
    "spec": "specialty",
    "lucky": "lucky",
    "steadfast": "steadfast",
    "shaken": "shaken",
    "nowound": "no_wound",
}
_SWITCH = re.compile(r" */ *([^ /]+)")
_CHOICES = f"Choose from {listed((maneuver.usage for maneuver in MANEUVERS.values()), 'or')}."


def parse(
    draft: FightDraft, actor: int, typed: str, switches: Switches = NO_SWITCHES
) -> list[Action]:
    """Actions joined by `;`. The switches go to each that is rolled, and /wp to the first."""
    pieces = [" ".join(piece.split()) for piece in typed.split(";") if piece.strip()]
    if not pieces:
        raise Refusal(f"Name an action. {_CHOICES}")
    if len(pieces) > MOST_ACTIONS:
        raise Refusal(f"A declaration can have at most {MOST_ACTIONS} actions.")
    actions, problems, left = [], list[str](), switches
    for piece in pieces:
        try:
            actions.append(_action(draft, actor, piece, left))
        except Refusal as refusal:
            problems.extend(refusal.reasons)
        else:
            if MANEUVERS[actions[-1].kind].rolled:
                left = replace(left, willpower=False)
    refuse_if_any(problems)
    if switches != NO_SWITCHES and not any(MANEUVERS[action.kind].rolled for action in actions):
        raise Refusal("Nothing in that declaration is rolled, so it takes no roll switches.")
    return actions


def parse_one(
    draft: FightDraft, actor: int, typed: str, switches: Switches = NO_SWITCHES
) -> Action:
    action, *more = parse(draft, actor, typed, switches)
    if more:
        raise Refusal("Name only one action.")
    return action


def _action(draft: FightDraft, actor: int, typed: str, switches: Switches) -> Action:
    verb, _, words = _SWITCH.sub("", typed).strip().replace("=", " =", 1).partition(" ")
    words = words.strip().removeprefix("=").strip()
    if fold(verb) in _UNARMED_VERBS:
        verb, words = Kind.ATTACK, f"{words} with fists"
    kind = _kind(verb)
    maneuver = MANEUVERS[kind]
    if kind is Kind.OTHER:
        return maneuver.parse(draft, actor, typed.partition(" ")[2])
    if second := kind.partition(" ")[2]:
        words = re.sub(rf"(?i)^{second}\b *", "", words)
    action = maneuver.parse(draft, actor, words)
    own = {pick(word, _SWITCHES, "roll switch"): True for word in _SWITCH.findall(typed)}
    if own and not maneuver.rolled:
        raise Refusal(f"No roll is made to {kind}, so it takes no roll switches.")
    return replace(action, switches=replace(switches, **own)) if maneuver.rolled else action


def _kind(verb: str) -> Kind:
    folded = fold(verb)
    if folded in _SYNONYMS:
        return _SYNONYMS[folded]
    return Kind(choose(verb, Kind, "action", _CHOICES))
