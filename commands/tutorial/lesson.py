"""A short walk-through, played with the real commands on a stand-in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command
from evennia.objects.objects import DefaultObject

from maple_shade.commands import pacing
from maple_shade.commands.base import GameCommand, goes_through
from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.kernel import bodies, messages, roles, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Entry
from maple_shade.world.tutorial import lessons, practice
from maple_shade.world.tutorial.lessons import Lesson


@dataclass(frozen=True, slots=True)
class Step:
    lesson: str
    key: str
    text: str = ""
    verb: str = ""
    changes: bool = True
    """It counts as done only if it left an entry in the journal."""
    ends_fight: bool = False

    def line(self, yard: practice.Yard) -> str:
        text = self.text.format(wisp=yard.name_of("Wisp"), dummy=yard.name_of("Dummy"))
        form = f"{self.key}/{self.verb}" if self.verb else self.key
        return f"{form} {text}".strip()


STEPS = (
    Step("A roll names traits, and the game finds the dice.", "+roll", "perception + occult vs 7"),
    Step("Every roll can explain itself.", "+why", changes=False),
    Step(
        "A cell of hunters works by Tactics. Yours knows Exorcism, and has the salt that this "
        "ghost cannot bear.",
        "+tactic",
        "exorcism={wisp}",
    ),
    Step("Friends would join you now. You are alone, so go ahead.", "+tactic", verb="perform"),
    Step("Next, a fight. Starting one rolls initiative.", "+combat", "{dummy}", verb="start"),
    Step("Each round, every fighter declares once.", "+declare", "attack {dummy}"),
    Step("The game does the rest.", "+combat", verb="resolve", ends_fight=True),
    Step("Last, strike from hiding.", "+ambush", "{dummy}=behind", ends_fight=True),
)
_PRACTISED = (
    "+roll +why +odds +rolls +health +condition +tactic +banes +combat +declare +attack "
    "+abort +ambush"
)


def _prompt(player: DefaultObject, lesson: Lesson) -> None:
    step = STEPS[lesson.done]
    messages.send(
        [player],
        f"[Tutorial] {lesson.done + 1} of {len(STEPS)}. {step.lesson}",
        f"[Tutorial] Type: {step.line(lesson.yard)}",
    )


def _beginning(player: DefaultObject) -> Iterator[None]:
    lesson = Lesson(practice.open_yard())
    yield
    yield from bodies.embodying()
    # Meanwhile they may have logged out, or begun on another connection.
    if lessons.of(player) or not messages.is_about(sheets.sheet_of(player)):
        yield from practice.closing(lesson.yard.room)
        return
    lessons.begin(player, lesson)
    messages.send(
        [player],
        "[Tutorial] For a few minutes your dice and fights are a trainee's, in a practice yard. "
        "Nothing there touches your sheet. To leave early: +tutorial/stop",
    )
    _prompt(player, lesson)


def _finish(player: DefaultObject) -> None:
    pacing.gradually(player, lessons.end(player))
    messages.send(
        [player],
        "[Tutorial] That is the end, and you are yourself again. help lists every command, "
        "and +rule every rule.",
    )


def _break_off(player: DefaultObject) -> None:
    pacing.gradually(player, lessons.end(player))
    messages.send(
        [player],
        "[Tutorial] Staff have removed your practice yard or its trainee, so that line was not "
        "run, and you are yourself again. To begin anew: +tutorial",
    )


class _Practise(Command):
    """Passes a line to the trainee, and moves the lesson on if it was the one asked for."""

    key = "practice"
    locks = "cmd:all()"
    arg_regex = GameCommand.arg_regex
    auto_help = False
    real: GameCommand

    def func(self) -> None:
        lesson = lessons.of(self.caller)
        if not (lesson and lesson.yard.has_trainee):
            _break_off(self.caller)
            return
        step, trainee = STEPS[lesson.done], lesson.yard.trainee
        entries = Entry.objects.filter(sheet_id=lesson.yard.trainee_id)
        before = entries.count()
        with roles.driving(trainee, self.caller):
            worked = goes_through(self.caller, partial(trainee.execute_cmd, self.raw_string))
        if not worked or self.key != step.key or (step.changes and entries.count() == before):
            return
        if step.verb and step.verb not in self.real.read_switches(self.args)[0]:
            return
        if step.ends_fight:
            practice.call_off_fights(lesson.yard)
        if lesson.done + 1 == len(STEPS):
            _finish(self.caller)
        else:
            _prompt(self.caller, lessons.advance(self.caller))


class PracticeCmdSet(CmdSet):
    key = "maple_shade_practice"
    priority = 2

    def at_cmdset_creation(self) -> None:
        for command in self.cmdsetobj.cmdset.current:
            if command.key in _PRACTISED.split():
                self.add(_Practise(key=command.key, aliases=list(command.aliases), real=command))


class CmdTutorial(GameCommand):
    """
    Try a roll, a Tactic, a fight and an ambush, in about three minutes.

    Usage:
      +tutorial
      +tutorial/skip
      +tutorial/stop

    Example:
      +tutorial

    You type the real commands, but for a trainee in a practice yard, so it
    needs no approval and changes nothing of yours. +tutorial repeats the step
    that you are on, and /skip passes over it.
    """

    key = "+tutorial"
    help_category = "Getting started"
    verbs = dict.fromkeys(("skip", "stop"), Role.PLAYER)

    def do(self) -> None:
        self.takes_nothing()
        if lesson := lessons.of(self.caller):
            _prompt(self.caller, lesson)
        elif self.actor.sheet.npc or self.actor.sheet.fighting:
            raise Refusal("The tutorial is for a player's character who is not in a fight.")
        else:
            recording.after_commit(partial(pacing.gradually, self.caller, _beginning(self.caller)))

    def do_skip(self) -> None:
        lesson = lessons.must_be_in(self.caller)
        if lesson.done + 1 == len(STEPS):
            self.do_stop()
            return
        if STEPS[lesson.done].ends_fight:
            recording.after_commit(partial(practice.call_off_fights, lesson.yard))
        _prompt(self.caller, lessons.advance(self.caller))

    def do_stop(self) -> None:
        lessons.must_be_in(self.caller)
        recording.after_commit(partial(_finish, self.caller))
