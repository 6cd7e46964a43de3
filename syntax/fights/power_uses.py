"""Reading `use <power>` and `cast <power> <level>`, with any target and options."""

from dataclasses import replace

from maple_shade.rules import magic
from maple_shade.rules.castings import Casting
from maple_shade.rules.combat import using
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.power_rows import Power
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.casting import cut_description, read_options, read_ranks
from maple_shade.syntax.effects import power_and_target, power_named
from maple_shade.syntax.fights.targets import Targets


def read_use(kind: Kind, words: str, targets: Targets) -> Action:
    who = targets.draft.who(targets.actor)
    typed, name = power_and_target(who.book, words)
    power = _magic_in(words, targets) or power_named(who.book, typed, who)
    casting = None
    if power.magic:
        name, casting = _rote(power, words, targets)
    target = targets.one_or_oneself(name) if name is not None else None
    if target is None and power.row.reach != "self" and power.is_hostile:
        raise Refusal(f"Say on whom: use {power.name} on <name>")
    action = using.action_for(targets.draft, targets.actor, power, target)
    return replace(action, casting=casting)


def _magic_in(words: str, targets: Targets) -> Power | None:
    """The spell, evocation or cantrip that is named before any description or options."""
    who = targets.draft.who(targets.actor)
    typed, _ = power_and_target(who.book, _described(words, targets)[0].partition("=")[0].strip())
    try:
        power = power_named(who.book, typed, who)
    except Refusal:
        return None
    return power if power.magic else None


def _described(words: str, targets: Targets) -> tuple[str, str]:
    """A power's own name may have `for` in it."""
    names = (name.lower() for name in targets.draft.who(targets.actor).book.powers)
    kept = max((len(name) for name in names if words.lower().startswith(name)), default=0)
    rest, description = cut_description(words[kept:])
    return (f"{words[:kept]} {rest}", targets.as_shown(description)) if description else (words, "")


def _rote(power: Power, words: str, targets: Targets) -> tuple[str | None, Casting]:
    """The name of its target, and how it is cast."""
    who = targets.draft.who(targets.actor)
    words, description = _described(words, targets)
    before, _, options = words.partition("=")
    _, name = power_and_target(who.book, before.strip())
    usual = replace(using.usual_casting(power), description=description)
    try:
        return name, read_options(who, power, options, usual)
    except Refusal as refusal:
        # As with any power, a name can follow = in place of "on".
        if name is None and _is_a_name(options.strip(), targets):
            return options.strip(), usual
        raise refusal from None


def _is_a_name(typed: str, targets: Targets) -> bool:
    try:
        targets.one_or_oneself(typed)
    except Refusal:
        return False
    return True


def read_cast(kind: Kind, words: str, targets: Targets) -> Action:
    draft, who = targets.draft, targets.draft.who(targets.actor)
    words, description = cut_description(words)
    before, _, options = words.partition("=")
    if before.lower().split()[-1:] in (["on"], ["at"]):
        raise Refusal("Say on whom, or leave that word out.")
    typed, name = targets.name_after("on", before.strip())
    if not name:
        typed, name = targets.name_after("at", typed)
    ranks = read_ranks(who, typed)
    power = magic.by_hand(who, ranks)
    assert power
    usual = Casting(ranks, description=targets.as_shown(description))
    casting = read_options(who, power, options, usual)
    target = targets.one_or_oneself(name) if name else targets.actor
    if target == targets.actor:
        return Action(kind, casting=casting)
    # The game cannot tell help from harm, so only what is cast on the fallen is taken for help.
    return Action(kind, target, casting=casting, benign=draft.is_down(target))
