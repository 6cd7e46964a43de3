"""Reading the words that follow each kind of action's verb."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from maple_shade.rules import natural_weapons
from maple_shade.rules.combat import shifts
from maple_shade.rules.combat.defense import ABILITIES
from maple_shade.rules.combat.state import (
    FARTHEST,
    GEAR_CHANGES,
    GRABS,
    SINGLE_DEFENSES,
    Action,
    Cover,
    Kind,
    Way,
)
from maple_shade.rules.names import choose, fold, matching, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.plans import HIGHEST_DIFFICULTY
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights import weapons
from maple_shade.syntax.fights.positions import read_cover
from maple_shade.syntax.fights.power_uses import read_cast, read_use
from maple_shade.syntax.fights.targets import Targets, without
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.sheets import read_form

LONGEST_TEXT = 200
LONGEST_MIX = 10
_STANCES = {
    Cover.COVER: ("to cover", "cover", "into cover", "behind cover"),
    Cover.PRONE: ("prone", "down"),
    Cover.NONE: ("into the open", "up", "stand", "stand up", "out of cover"),
}
_WAYS = {
    Way.FACING: ("to face", "face"),
    Way.TOWARD: ("toward", "towards", "closer to", "to"),
    Way.AWAY: ("away from", "back from", "away", "back"),
    Way.BEHIND: ("behind",),
}
_POINTS = re.compile(r"(?:^| )for (-?[0-9.]+)(?: points?)?$", re.IGNORECASE)
_DISTANCE = re.compile(r"(?:^| )(?:by )?(-?[0-9.]+) ?(?:yards?|yds?)\b", re.IGNORECASE)


def usage(kind: Kind) -> str:
    return f"{kind} {GRAMMAR[kind].form}".strip()


def _bare(kind: Kind, words: str, targets: Targets) -> Action:
    if words:
        raise Refusal(f"Nothing follows {kind}, so {quoted(words)} has no meaning.")
    return Action(kind)


def maul(natural: str, words: str, targets: Targets) -> Action:
    holding = targets.draft.fighters[targets.actor].holding
    target = targets.one(words, lead="at") if words or holding is None else holding
    return Action(Kind.ATTACK, target, natural=natural)


def _drain(kind: Kind, words: str, targets: Targets) -> Action:
    who, name = targets.draft.who(targets.actor), targets.draft.name(targets.actor)
    draining = (key for key, weapon in natural_weapons.held_by(who).items() if weapon.drains)
    if not (natural := next(draining, "")):
        raise Refusal(f"{name} has nothing to drain with.")
    points = None
    if (found := _POINTS.search(words)) and not targets.names.is_full_name(words):
        words, points = words[: found.start()], whole_number(found[1], "The points", 1, 100)
    return replace(maul(natural, words, targets), kind=kind, points=points)


def _shift(kind: Kind, words: str, targets: Targets) -> Action:
    who = replace(targets.draft.who(targets.actor), name=targets.draft.name(targets.actor))
    pool = re.escape(who.kind.shifting.instant_with)
    words, hurried = re.subn(rf"(?i) (?:now|at once|with {pool})$", "", words)
    if not matching(words, who.kind.forms):
        words = without("to|into", words).removesuffix(" form")
    form = read_form(who, words)
    return Action(kind, form=form, instant=bool(hurried) or shifts.is_free(who, form))


def _first_aid(kind: Kind, words: str, targets: Targets) -> Action:
    name = words if targets.names.is_full_name(words) else without("on|to|for", words)
    return Action(kind, targets.one_or_oneself(name))


def _unstake(kind: Kind, words: str, targets: Targets) -> Action:
    return Action(kind, targets.one(words, lead="(?:out )?(?:the )?stake (?:out of|from)"))


def _stand(kind: Kind, words: str, targets: Targets) -> Action:
    return _bare(kind, "" if fold(words) == "up" else words, targets)


def _at_someone(kind: Kind, words: str, targets: Targets) -> Action:
    return Action(kind, targets.one(words, lead="at"))


def _touch(kind: Kind, words: str, targets: Targets) -> Action:
    name, power = targets.name_before("with", words)
    if not power:
        raise Refusal(f"Name the power's roll too: {usage(kind)}.")
    pool, *given = re.split(r" (?:vs\.?|diff(?:iculty)?)(?![a-z])|[@=]", power.lower())
    difficulty = (
        whole_number(" ".join(given), "The difficulty", 2, HIGHEST_DIFFICULTY) if given else None
    )
    target, book = targets.one(name), targets.draft.who(targets.actor).book
    return Action(kind, target, power=parse_pool(book, pool), power_difficulty=difficulty)


def _tactic(kind: Kind, words: str, targets: Targets) -> Action:
    """A fighter is in one attempt at most, so its name can be left out."""
    known = targets.draft.who(targets.actor).book.tactics
    return Action(kind, tactic=choose(words, known, "Tactic") if words else "")


def _defend(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words, lead="against")
    target = targets.one(name) if name else None
    weapon = targets.draft.who(targets.actor).using("melee")
    if not means or (kind is Kind.PARRY and weapon and matching(means, [weapon.name, "Melee"])):
        return Action(kind, target)
    return Action(kind, target, ability=choose(means, ABILITIES[kind], f"way to {kind}"))


def _desperate(kind: Kind, words: str, targets: Targets) -> Action:
    typed = re.findall(r"[^ ,]+", re.sub(r"(?i)^defen[sc]e\b", "", words))
    if len(typed) > LONGEST_MIX:
        raise Refusal(f"List at most {LONGEST_MIX} defenses. The last one repeats.")
    return Action(kind, mix=tuple(Kind(choose(word, SINGLE_DEFENSES, "defense")) for word in typed))


def _grapple(kind: Kind, words: str, targets: Targets) -> Action:
    """Once a grapple has landed, its other party need not be named."""
    fighter = targets.draft.fighters[targets.actor]
    partner = fighter.holding if fighter.held_by is None else fighter.held_by
    return Action(kind, targets.one(words) if words or partner is None else partner)


def _let_go(kind: Kind, words: str, targets: Targets) -> Action:
    if words:
        targets.one(words, lead="of")
    return Action(kind)


def _ways(words: str) -> list[tuple[Way, str]]:
    """Each way to read the words as a way to move and a name."""
    return [
        (way, found[1] or "")
        for way, phrases in _WAYS.items()
        for phrase in phrases
        if (found := re.fullmatch(rf"{phrase}(?: (.+))?", words, re.IGNORECASE))
    ]


def _move(kind: Kind, words: str, targets: Targets) -> Action:
    if not words:
        raise Refusal(
            "Say where: move toward <name>, away [from <name>], behind <name>, "
            "to face <name>, to cover, prone or up."
        )
    for cover, phrases in _STANCES.items():
        if fold(words) in phrases:
            return Action(kind, cover=cover)
    in_full, ways, yards = targets.names.is_full_name, _ways(words), None
    if (distance := _DISTANCE.search(words)) and not any(in_full(name) for _, name in ways):
        yards = whole_number(distance[1], "The yards", 1, FARTHEST)
        ways = _ways(_DISTANCE.sub("", words, count=1).strip())
    if ways:
        way, name = next((one for one in ways if in_full(one[1])), ways[0])
        if way is Way.AWAY and fold(name) in ("", "everyone") and not in_full(name):
            return Action(kind, way=way, yards=yards)
        # "to the door" is scenery, but "to Bbo" is a slip that must not cost a turn.
        scenery = re.match(rf"(?i)(?:{weapons.ARTICLES}) ", name) and not in_full(name)
        if not scenery or matching(name, map(targets.draft.name, targets.draft.fighters)):
            return Action(kind, targets.one(name), way=way, yards=yards)
    return _in_their_words(kind, words, targets)


def take_cover(words: str) -> Action:
    """`cover <kind>`, which is another way to write a move."""
    named = (cover for cover, phrases in _STANCES.items() if fold(words or "cover") in phrases)
    return Action(Kind.MOVE, cover=next(named, None) or read_cover(words))


def _in_their_words(kind: Kind, words: str, targets: Targets) -> Action:
    if not words:
        raise Refusal("Say what it is, as in: other bar the door.")
    if len(words) > LONGEST_TEXT:
        raise Refusal(f"Say it in at most {LONGEST_TEXT} characters, and pose the rest.")
    return Action(kind, text=targets.as_shown(words))


class Grammar(NamedTuple):
    read: Callable[[Kind, str, Targets], Action] = _bare
    form: str = ""


GRAMMAR = dict.fromkeys(Kind, Grammar()) | {
    Kind.ATTACK: Grammar(weapons.read_attack, "<name> [with <weapon>]"),
    Kind.SHOOT: Grammar(weapons.read_shot, "<name> [with <weapon>]"),
    Kind.THROW: Grammar(weapons.read_throw, "<weapon> at <name>"),
    **dict.fromkeys((Kind.KICK, Kind.SWEEP), Grammar(weapons.read_kick_or_sweep, "<name>")),
    Kind.DISARM: Grammar(weapons.read_disarm, "<name>"),
    Kind.STAKE: Grammar(weapons.read_stake, "<name>"),
    **dict.fromkeys((Kind.BURST, Kind.FULL_AUTO), Grammar(weapons.read_automatic, "<name>")),
    Kind.RELOAD: Grammar(weapons.read_reload, "[<gun>]"),
    Kind.FIRST_AID: Grammar(_first_aid, "<name>"),
    Kind.UNSTAKE: Grammar(_unstake, "<name>"),
    Kind.STAND: Grammar(_stand),
    **dict.fromkeys((Kind.AIM, Kind.TACKLE), Grammar(_at_someone, "<name>")),
    **dict.fromkeys(SINGLE_DEFENSES, Grammar(_defend, "[<name>]")),
    Kind.DESPERATE: Grammar(_desperate, "[<defenses, in order>]"),
    **dict.fromkeys((*GRABS, Kind.JOINT_LOCK), Grammar(_grapple, "<name>")),
    Kind.LET_GO: Grammar(_let_go),
    Kind.DRAIN: Grammar(_drain, "<name> [for <points>]"),
    Kind.SHIFT: Grammar(_shift, "<form> [now]"),
    Kind.TOUCH: Grammar(_touch, "<name> with <pool> [vs <difficulty>]"),
    Kind.USE: Grammar(read_use, "<power> [on <name>]"),
    Kind.CAST: Grammar(read_cast, "<power> <level>"),
    Kind.TACTIC: Grammar(_tactic),
    **dict.fromkeys(GEAR_CHANGES, Grammar(weapons.read_item, "<item>")),
    Kind.MOVE: Grammar(_move, "<where>"),
    Kind.OTHER: Grammar(_in_their_words, "<text>"),
}
