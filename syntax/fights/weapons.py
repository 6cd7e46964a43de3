"""Reading the attacks and other actions that are done with a weapon or an item."""

from maple_shade.rules import gear, natural_weapons
from maple_shade.rules.character import Character
from maple_shade.rules.combat import attacks, strikes
from maple_shade.rules.combat.state import (
    Action,
    Kind,
    Spot,
)
from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.targets import Targets, without

_BARE_HANDS = ("fists", "hands", "unarmed")
ARTICLES = "an?|the|my"


def carried_named(typed: str, options: list[str], noun: str = "carried weapon") -> str:
    """Its last word is enough, as `pistol` is for the heavy pistol."""
    typed = without(ARTICLES, typed)
    by_last_word = [name for name in options if matching(typed, name.split()[-1:])]
    if len(by_last_word) == 1 and not matching(typed, options):
        return by_last_word[0]
    return choose(typed, options, noun)


def _one_of(options: list[str], typed: str, targets: Targets, lacking: str) -> str:
    """The weapon that is named, or else the one in hand, or else the only one."""
    who = targets.draft.who(targets.actor)
    if not options:
        raise Refusal(f"{targets.draft.name(targets.actor)} carries {lacking}.")
    likely = [name for name in options if gear.in_use(who, name)] or options
    return likely[0] if len(likely) == 1 and not typed else carried_named(typed, options)


def natural_weapon(who: Character, typed: str) -> str:
    """The one of that name, in the singular or the plural, whether or not they have it."""
    names = natural_weapons.names_in(who.book)
    word = fold(typed)
    return next((one for one in (word, word.removesuffix("s"), f"{word}s") if one in names), "")


def read_attack(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words)
    who, target = targets.draft.who(targets.actor), targets.one(name)
    if not means:
        return strikes.with_what_is_in_hand(who, target)
    if fold(without(ARTICLES, means)) in _BARE_HANDS:
        return Action(kind, target)
    options = [*strikes.carried(who, *gear.WEAPONS), "fists", *attacks.UNARMED]
    natural = natural_weapon(who, without(ARTICLES, means))
    if natural and not matching(means, (word for one in options for word in one.split())):
        return Action(kind, target, natural=natural)
    choice = carried_named(means, options)
    if choice in who.book.gear:
        return strikes.with_weapon(who, target, choice)
    return Action(kind, target, ability=choice if choice in attacks.UNARMED else "")


def read_shot(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words, lead="at")
    draft, target = targets.draft, targets.one(name)
    if means and (guns := strikes.carried(draft.who(targets.actor), *strikes.GUNS)):
        return Action(kind, target, carried_named(means, guns))
    return strikes.with_their_gun(draft.context, targets.actor, target)


def read_automatic(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words, lead="at|on")
    who = targets.draft.who(targets.actor)
    guns = [
        gun for gun in strikes.carried(who, *strikes.GUNS) if means or who.book.gear[gun].automatic
    ]
    return Action(kind, targets.one(name), _one_of(guns, means, targets, "no automatic gun"))


def read_reload(kind: Kind, words: str, targets: Targets) -> Action:
    who = targets.draft.who(targets.actor)
    guns = strikes.carried(who, *strikes.GUNS)
    used = [gun for gun in guns if gear.named(who, gun).fired and not words]
    return Action(kind, weapon=_one_of(used or guns, words, targets, "no gun"))


def read_throw(kind: Kind, words: str, targets: Targets) -> Action:
    weapon, name = targets.name_after("at", words)
    if not (options := strikes.carried(targets.draft.who(targets.actor), "melee")):
        raise Refusal(f"{targets.draft.name(targets.actor)} carries no weapon that can be thrown.")
    if not name:
        raise Refusal("Write it as throw <weapon> at <name>.")
    return Action(kind, targets.one(name), carried_named(weapon, options))


def read_kick_or_sweep(kind: Kind, words: str, targets: Targets) -> Action:
    """A kick or a sweep, which has a choice of Abilities."""
    name, means = targets.name_before("with", words, lead="at")
    abilities = [*attacks.UNARMED, *(["Melee"] if kind is Kind.SWEEP else [])]
    weapon = targets.draft.who(targets.actor).using("melee")
    if kind is Kind.SWEEP and weapon and matching(without(ARTICLES, means), [weapon.name]):
        means = "Melee"
    ability = choose(means, abilities, f"way to {kind}") if means else ""
    return Action(kind, targets.one(name), ability=ability)


def read_disarm(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words)
    who, target = targets.draft.who(targets.actor), targets.one(name)
    in_hand = who.using("melee")
    if not means or (in_hand and fold(means) == "melee"):
        return Action(kind, target, in_hand.name if in_hand else "")
    if fold(without(ARTICLES, means)) in (*_BARE_HANDS, "brawl"):
        return Action(kind, target, ability="Brawl")
    choice = carried_named(means, [*strikes.carried(who, "melee"), "fists"])
    return (
        Action(kind, target, ability="Brawl") if choice == "fists" else Action(kind, target, choice)
    )


def read_stake(kind: Kind, words: str, targets: Targets) -> Action:
    name, means = targets.name_before("with", words)
    stakes = strikes.stakes(targets.draft.who(targets.actor))
    stake = _one_of(stakes, means, targets, "no stake. +shop stake lists them")
    return Action(kind, targets.one(name), stake, spot=Spot.HEART)


def read_item(kind: Kind, words: str, targets: Targets) -> Action:
    who = targets.draft.who(targets.actor)
    carried = list(dict.fromkeys(item.name for item in who.gear))
    return Action(kind, weapon=carried_named(words, carried, "carried item"))
