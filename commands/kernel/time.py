"""The IC clock, and what runs on it."""

import re

from maple_shade.commands import pacing
from maple_shade.commands.base import GameCommand, said
from maple_shade.rules import turns
from maple_shade.rules.durations import date_words, duration_words
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import HIGHEST_RATIO
from maple_shade.syntax.time import parse_duration, parse_power, running_power
from maple_shade.wording.kernel.time import power_words, timer_list
from maple_shade.world import fights, panel, recording
from maple_shade.world.kernel import backlog, clock, messages, mutes, sheets
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.roles import Role, player_of


def _clock_words(now: int) -> str:
    state = clock.state()
    pace = (
        "keeps pace with real time"
        if state.ratio == 1
        else f"runs at {state.ratio:g} times real time"
    )
    return f"It is {date_words(now)}. The clock {'is paused' if state.paused else pace}."


class CmdTime(GameCommand):
    """
    See the IC date and time.

    Usage:
      +time
      +time/advance <duration>
      +time/ratio <IC seconds per real second>
      +time/pause
      +time/resume

    Examples:
      +time
      +time/advance 1h30m

    The switches are for storytellers, and act on the whole game. The clock runs
    while the game is down and never goes back, so an advance cannot be undone.
    """

    key = "+time"
    help_category = "Time and money"
    open_to_runners = True
    verbs = dict.fromkeys(("advance", "ratio", "pause", "resume"), Role.STORYTELLER)

    def do(self) -> None:
        self.takes_nothing()
        self.reply(_clock_words(recording.now()))

    def do_advance(self) -> None:
        self.needs("<duration>, such as 90m or 3 days", self.text)
        seconds = parse_duration(self.text)
        clock.advance(seconds)
        player, room = player_of(self.caller), self.actor.room

        def settle() -> None:
            release = pacing.hold(player)

            def done() -> None:
                try:
                    passed = f"{duration_words(seconds)} on, it is {date_words(clock.read())}"
                    messages.send(Audience.everyone_in(room, also=[player]), f"[Time] {passed}.")
                finally:
                    release()

            backlog.clear(done)

        recording.after_commit(settle)

    def do_ratio(self) -> None:
        valid = re.fullmatch(r"[0-9]{0,4}\.?[0-9]{1,3}", self.text)
        if not (valid and 0 < float(self.text) <= HIGHEST_RATIO):
            raise Refusal(
                f"The ratio must be a number from 0.001 to {HIGHEST_RATIO}. "
                "To stop the clock, use +time/pause."
            )
        clock.set_ratio(float(self.text))
        paused = ", once it resumes" if clock.state().paused else ""
        self.reply(f"[Time] The clock runs at {float(self.text):g} times real time{paused}.")

    def do_pause(self) -> None:
        self._pause(True)

    def do_resume(self) -> None:
        self._pause(False)

    def _pause(self, paused: bool) -> None:
        self.takes_nothing()
        clock.set_paused(paused)
        self.reply(f"[Time] {_clock_words(recording.now())}")


class CmdTimers(GameCommand):
    """
    See what is running on the clock for you, and when it ends.

    Usage:
      +timers [<name>]

    Example:
      +timers

    Seeing someone else's takes a storyteller.
    """

    key = "+timers"
    help_category = "Time and money"
    open_to_runners = True

    def do(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's timers")
        self.reply(*timer_list(sheet.name, panel.timers_of(sheet), recording.now()))


class CmdPower(GameCommand):
    """
    Claim a power that no table covers, for some turns.

    Usage:
      +power
      +power <name>=<n> turns[, <effect>]
      +power/end <name>

    Examples:
      +power Shroud=3 turns, invisibility
      +power Might=2 turns, strength +2

    A turn is 10 IC minutes, or one round in a fight. The effects are
    invisibility, blur [n], danger sense and <trait> +n. The game takes your
    word that you have the power, and tells the storytellers. +powers and +use
    are for those in the tables.
    """

    key = "+power"
    help_category = "Powers"
    open_to_runners = True
    verbs = {"end": Role.PLAYER}

    def do(self) -> None:
        sheet, now = self.actor.sheet, recording.now()
        if not self.text:
            running = [power_words(power, now) for power in sheet.character.powers]
            self.reply(*running or ["You have no power running."])
            return
        name, rest = self.both("<name>=<n> turns[, <effect>]")
        if "/" in name:
            raise Refusal(
                "+power starts a power of your own, and its name has no slash. A storyteller "
                "puts an effect on someone else with +effect <name>=<label>: <effect>."
            )
        fights.refuse_unless_able(sheet, fights.Demand.WITS)
        if sheet.scene_id:
            self.actor.must_be(Role.STORYTELLER, "claim a power for a player's NPC")
        mutes.refuse(self.caller, "name a power of your own")
        power = parse_power(self.book, said(name), rest)
        sheets.update(sheet, turns.start(sheet.character, power, now))
        started = power_words(sheet.character.powers[-1], now)
        recording.claim(f"uses {started}")
        self.reply(f"[Power] {started}.")

    def do_end(self) -> None:
        sheet = self.actor.sheet
        power = running_power(sheet.character, self.text)
        sheets.update(sheet, turns.end(sheet.character, power))
        self.reply(f"[Power] {power.name} has ended.")
