"""A storyteller's rulings: effects, damage and any other result."""

from maple_shade.commands.base import GameCommand, said, split_name
from maple_shade.rules import lasting, traits
from maple_shade.rules.character import Character, Lasting
from maple_shade.rules.names import fold, pick
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.result_phrases import read_damage, result_phrase
from maple_shade.rules.results import Damage, Result
from maple_shade.syntax.effects import cut_reason, read_results, read_ruling
from maple_shade.wording.effects.bearing import bearings, effect_list
from maple_shade.world import recording, rolls
from maple_shade.world.effects import rooms, rulings
from maple_shade.world.kernel import death
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Place, Sheet


class RulingCommand(GameCommand):
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def rule(self, people: list[Sheet], results: list[Result], reason: str) -> None:
        cause = rulings.ruling_by(self.actor.sheet, reason or lasting.UNNAMED)
        dealt = " and ".join(result_phrase(one) for one in results if isinstance(one, Damage))
        for sheet in people:
            opening = f"{sheet.shown_name} faces {dealt}" if dealt else sheet.shown_name
            opening += f": {reason.rstrip('.')}." if reason else "."
            rulings.rule_on(sheet, results, cause, opening if dealt or reason else "")


class CmdEffect(GameCommand):
    """
    See everything that is changing your rolls, or make a ruling that does.

    Usage:
      +effect [<name>]
      +effect[/secret] <names>=<label>: <effect>[; <effect>...] [for <time>]
      +effect/end <names>=<label>

    Examples:
      +effect
      +effect here=Smoke: +2 difficulty to shot or Perception for 3 turns
      +effect Ann=Dazzled: -2 dice to Perception; -1 initiative for the scene

    All but seeing your own takes a storyteller. With no time, a ruling lasts
    until it is ended. "here" puts it on the room, and so on whoever is in it.
    The same label again takes the place of the first, unless you add "stacks".
    With /secret, only storytellers learn the label. +rule effects has the
    phrases.
    """

    key = "+effect"
    aliases = ("+effects",)
    help_category = "Sheet"
    open_to_runners = True
    verbs = {"end": Role.STORYTELLER}
    flags = {"secret": "secret"}

    def do(self) -> None:
        if "=" not in self.text and not self.chosen:
            self._show()
            return
        self.actor.must_be(Role.STORYTELLER, "make a ruling")
        usage = "<names>=<label>: <effect>, such as Ann=Dazzled: -2 dice for 2 turns"
        names, rest = self.both(usage)
        label, typed = split_name(rest, ":")
        try:
            results = read_ruling(self.book, typed)
        except Refusal as refusal:
            advice = [] if ":" in rest else [f"A label needs a colon. Type: +effect {usage}"]
            raise Refusal(*refusal.reasons, *advice) from None
        label = traits.label(said(label), "A label") or lasting.UNNAMED
        cause = rulings.ruling_by(self.actor.sheet, label, "secret" in self.chosen)
        if fold(names) == "here":
            rulings.rule_on_room(self.actor.here(), results, cause)
            return
        for sheet in self.actor.find_group(names):
            rulings.rule_on(sheet, results, cause)

    def _show(self) -> None:
        if fold(self.text) == "here":
            who = Character(
                self.book, name="this place", ambient=Place.of(self.actor.here()).lasting
            )
        else:
            who = rolls.roller(self.actor.subject(self.text, "see the effects on someone else"))
        rows = bearings(who, self.actor.is_storyteller)
        self.reply(*effect_list(who.name, rows, recording.now()))

    def do_end(self) -> None:
        names, label = self.both("<names>=<label>")
        if fold(names) == "here":
            held = Place.of(room := self.actor.here()).lasting
            rooms.keep(room, lasting.without(held, _labelled(label, held, "This place").name))
            return
        people = self.actor.find_group(names)
        borne = tuple(one for sheet in people for one in sheet.character.lasting)
        if not borne and people[0].room and Place.of(people[0].room).lasting:
            raise Refusal(f"What they are under is on the room. Try: +effect/end here={label}")
        name = _labelled(label, borne, people[0].name).name
        for sheet in people:
            if ended := next((one for one in sheet.character.lasting if one.name == name), None):
                rulings.end(sheet, ended)


def _labelled(typed: str, held: tuple[Lasting, ...], whose: str) -> Lasting:
    if not held:
        raise Refusal(f"{whose} is under no ruling or power that could be ended.")
    return pick(typed, {one.name: one for one in held}, "effect")


class CmdDamage(RulingCommand):
    """
    Deal damage that is soaked, can stun, and is told to the room.

    Usage:
      +damage <names>=<damage>[/<reason>]

    Examples:
      +damage Bob=3 lethal/falling glass
      +damage Ann, Bob=4 dice aggravated, fire

    Damage is a number of levels or of dice, and a type. After a comma it can
    be fire, silver, bullet or unsoakable. Dice are thrown afresh for each
    name. "here" and Thug* name several. +hurt marks a wound with no soak.
    """

    key = "+damage"

    def do(self) -> None:
        names, rest = self.both("<names>=<damage>[/<reason>], such as Bob=3 lethal")
        typed, reason = cut_reason(rest)
        self.rule(self.actor.find_group(names), [read_damage(typed)], said(reason))


class CmdSoak(RulingCommand):
    """
    Take damage yourself, and roll to soak it.

    Usage:
      +soak <damage>[/<reason>]

    Examples:
      +soak 3 lethal
      +soak 4 dice bashing/the stairs

    Armor counts by itself, what gets through can stun, and the room is told.
    After a comma the damage can be fire, silver, bullet or unsoakable.
    """

    key = "+soak"
    help_category = "Sheet"
    role = Role.PLAYER
    open_to_runners = True

    def do(self) -> None:
        self.needs("<damage>, such as 3 lethal", self.text)
        typed, reason = cut_reason(self.text)
        if "=" in typed:
            raise Refusal("+soak is for yourself. A storyteller can +damage someone else.")
        if reason:
            death.refuse_speech(self.actor)
        self.rule([self.actor.sheet], [read_damage(typed)], said(reason))


class CmdApply(RulingCommand):
    """
    Do to someone anything that a power could.

    Usage:
      +apply <names>=<result>[; <result>...][/<reason>]

    Examples:
      +apply Ann=Shaken; lose 1 Willpower/the scream
      +apply Bob=heal 2; +1 die to soak for 3 turns

    The reason names any effect that lasts. "here" and Thug* name several.
    +rule results has the phrases.
    """

    key = "+apply"

    def do(self) -> None:
        names, rest = self.both("<names>=<result>[; <result>...], such as Ann=Shaken")
        typed, reason = cut_reason(rest)
        self.rule(self.actor.find_group(names), read_results(self.book, typed), said(reason))
