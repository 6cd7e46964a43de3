"""What Evennia calls as the Server starts and stops."""

from evennia.utils import logger

from maple_shade.typeclasses.scripts import MapleClock
from maple_shade.world import bodies, clock, house_rules, messages, practice, schedule
from maple_shade.world.actions import action
from maple_shade.world.recording import Recording

_NOT_IN_FORCE = "house_rules.toml is not in force, and the old rules stand"


def at_server_start() -> None:
    if problems := house_rules.load():
        for problem in problems:
            logger.log_err(f"{_NOT_IN_FORCE}: {problem}")
        # Those who are logged in are handed back to the Server only after this hook.
        schedule.soon(lambda: _warn_storytellers(problems[0]))
    clock.follow_setting()
    practice.close_all()
    bodies.reconcile()
    MapleClock.keep_running()


def _warn_storytellers(problem: str) -> None:
    with action(Recording(clock.read(), "The game", "starts")):
        messages.alert_storytellers(f"[Rules] {_NOT_IN_FORCE}: {problem}")
