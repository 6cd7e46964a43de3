"""Reading a declaration, a standing order or an abort into its actions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules import natural_weapons
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.combat.actions import MANEUVERS
from maple_shade.rules.combat.declaring import Orders
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.extra_actions import RAGE
from maple_shade.rules.combat.reactions import WHAT_ABORTS, WHAT_STANDS
from maple_shade.rules.combat.state import (
    ATTACKS,
    GEAR_CHANGES,
    MOST_ACTIONS,
    NO_SWITCHES,
    SHOTS,
    STRIKES,
    TENDING,
    Action,
    Kind,
)
from maple_shade.rules.effects import Affects
from maple_shade.rules.names import choose, fold, matching, pick
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.effects import cut_at, read_claims
from maple_shade.syntax.fights.called_shots import cut_spot
from maple_shade.syntax.fights.maneuvers import GRAMMAR, maul, take_cover, usage
from maple_shade.syntax.fights.targets import Targets
from maple_shade.syntax.fights.weapons import natural_weapon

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
    "cover": Kind.MOVE,
    "punch": Kind.ATTACK,
    "fullauto": Kind.FULL_AUTO,
    "firstaid": Kind.FIRST_AID,
    "pull": Kind.UNSTAKE,
}
_MANEUVERS = (
    *(kind for kind in (*STRIKES, *SHOTS) if kind not in (Kind.ATTACK, Kind.SHOOT)),
    Kind.RELOAD,
    Kind.STAND,
    *TENDING,
    *GEAR_CHANGES,
)
"""A house's natural weapon of the same name comes first, for those who have it."""
_YIELDING = (Kind.DRAIN, Kind.SHIFT, Kind.CAST, *_MANEUVERS)
"""A prefix that also fits another verb means the other, so that `sh` is shoot."""
_SWITCHES = {
    "wp": "willpower",
    "spec": "specialty",
    "lucky": "lucky",
    "steadfast": "steadfast",
    "shaken": "shaken",
    "nowound": "no_wound",
}
_SWITCH = re.compile(r" */ *([^ /]+)")
_CHOICES = f"Choose from {listed(map(usage, Kind), 'or')}."
AN_ACTION = re.compile(rf"(?:{'|'.join(Kind)}|cover)\b", re.IGNORECASE)
A_MANEUVER = re.compile(rf"(?:{'|'.join(_MANEUVERS).replace(' ', '[ -]?')})\b", re.IGNORECASE)
NEEDS_NO_FIGHT = re.compile(r"(?:first[ -]?aid|unstake|reload)\b", re.IGNORECASE)
A_USE = re.compile(r"use\b|cast(?: +[^\W\d]|$)", re.IGNORECASE)
AN_ATTACK = re.compile(rf"(?:{'|'.join(ATTACKS)}|punch|grab|fire)\b", re.IGNORECASE)


def read_orders(
    draft: FightDraft, fighters: Sequence[int], typed: str, switches: Switches, extra: bool
) -> Orders:
    """What one declaration means for each fighter, since each has their own weapons and grips."""

    def read(fighter: int) -> list[Action] | Refusal:
        if extra and fold(typed) == "none":
            return []
        try:
            return read_actions(draft, fighter, typed, switches)
        except Refusal as refusal:
            return refusal

    return {fighter: read(fighter) for fighter in fighters}


def read_actions(
    draft: FightDraft, actor: int, typed: str, switches: Switches = NO_SWITCHES
) -> list[Action]:
    """Actions joined by `;`. The switches go to each that is rolled, and /wp to the first."""
    targets = Targets(draft, actor)
    pieces = [" ".join(piece.split()) for piece in typed.split(";") if piece.strip()]
    if not pieces:
        raise Refusal(f"Name an action. {_CHOICES}")
    if len(pieces) > MOST_ACTIONS:
        raise Refusal(f"A declaration can have at most {MOST_ACTIONS} actions.")
    actions, problems, left = [], list[str](), switches
    for piece in pieces:
        try:
            actions.append(_action(targets, piece, left))
        except Refusal as refusal:
            problems.extend(refusal.reasons)
        else:
            if MANEUVERS[actions[-1].kind].rolled and not actions[-1].instant:
                left = replace(left, willpower=False)
    refuse_if_any(problems)
    if switches != NO_SWITCHES and not any(MANEUVERS[action.kind].rolled for action in actions):
        raise Refusal("Nothing in that declaration is rolled, so it takes no roll switches.")
    return actions


def read_action(draft: FightDraft, actor: int, typed: str, switches: Switches) -> Action:
    action, *more = read_actions(draft, actor, typed, switches)
    if more:
        raise Refusal("Name only one action.")
    return action


def read_abort(draft: FightDraft, actor: int, typed: str, switches: Switches) -> Action:
    draft.require_able(actor)
    if not typed.strip():
        raise Refusal(WHAT_ABORTS)
    return read_action(draft, actor, typed, switches)


def read_reflex(draft: FightDraft, actor: int, typed: str, switches: Switches) -> Action | None:
    """A standing order, or None to end one."""
    if not typed.strip():
        raise Refusal(WHAT_STANDS)
    return None if fold(typed) in ("off", "none") else read_action(draft, actor, typed, switches)


def _action(targets: Targets, typed: str, switches: Switches) -> Action:
    verb, _, words = _SWITCH.sub("", typed).strip().replace("=", " =", 1).partition(" ")
    words = words.strip().removeprefix("=").strip()
    unarmed = fold(verb) == "punch"
    meant = _verb(targets.draft.who(targets.actor), verb)
    kind, natural = (meant, "") if isinstance(meant, Kind) else (Kind.ATTACK, meant)
    maneuver, read = MANEUVERS[kind], GRAMMAR[kind].read
    if kind is Kind.OTHER:
        return read(kind, typed.partition(" ")[2], targets)
    if maneuver.rolled:
        draft, who = targets.draft, targets.draft.who(targets.actor)
        words, claimed = cut_at("using", words, [*map(draft.name, draft.fighters)])
        switches = (
            switches if claimed is None else replace(switches, using=read_claims(who, claimed))
        )
    if (second := kind.partition(" ")[2]) and not targets.names.is_full_name(words):
        words = re.sub(rf"(?i)^{second}\b *", "", words)
    words, spot = cut_spot(words, targets) if kind in ATTACKS else (words, None)
    if natural:
        action = maul(natural, words, targets)
    elif fold(verb) == "cover":
        action = take_cover(words)
    else:
        action = Action(kind, targets.one(words)) if unarmed else read(kind, words, targets)
    if spot and not action.can_be_called:
        raise Refusal(f"To {kind} is no blow or shot, so it cannot be called on the {spot}.")
    action = replace(action, spot=spot or action.spot)
    own = [pick(word, _SWITCHES, "roll switch") for word in _SWITCH.findall(typed)]
    if own and not maneuver.rolled:
        raise Refusal(f"No roll is made to {kind}, so it takes no roll switches.")
    return replace(action, switches=switches.setting(own, True)) if maneuver.rolled else action


def _verb(who: Character, verb: str) -> Kind | str:
    """A kind of action, or else the name of a natural weapon."""
    folded, natural = fold(verb), natural_weapon(who, verb)
    if (folded not in Kind or folded in _MANEUVERS) and natural in natural_weapons.held_by(who):
        return natural
    if folded in _SYNONYMS:
        return _SYNONYMS[folded]
    if folded in _MANEUVERS:
        return Kind(folded)
    usual = matching(verb, (kind for kind in Kind if kind not in _YIELDING))
    if natural and not usual:
        return natural
    known = usual or dict.fromkeys([*Kind, *natural_weapons.names_in(who.book)])
    own = listed((f"{name} <name>" for name in natural_weapons.held_by(who)), "or")
    hint = f"{_CHOICES} Or {own}." if own else _CHOICES
    if fold(verb) in map(fold, (RAGE, *who.book.sources.traits_adding(Affects.EXTRA_ACTIONS))):
        hint = "For an extra action, declare your own first, then +declare/extra <action>."
    meant = choose(verb, known, "action", hint)
    return Kind(meant) if meant in Kind else meant


def begins_with_a_weapon(book: Rulebook, typed: str) -> bool:
    first = re.match(r"\w*", fold(typed))
    return bool(
        first and {first[0], first[0].removesuffix("s")} & {*natural_weapons.names_in(book)}
    )
