"""What Evennia calls as the Server starts and stops."""

from django.db import connection
from evennia.utils import logger
from twisted.internet import reactor

from maple_shade.server.connections import drops
from maple_shade.typeclasses.scripts import MapleClock
from maple_shade.world import house_rules
from maple_shade.world.kernel import (
    bodies,
    clock,
    grace,
    hooks,
    messages,
    outage,
    presence,
    schedule,
    storing,
)
from maple_shade.world.kernel.actions import action
from maple_shade.world.models import Sheet
from maple_shade.world.recording import Recording

_NOT_IN_FORCE = "house_rules.toml is not in force, and the old rules stand"


def at_server_start() -> None:
    if Sheet._meta.db_table not in connection.introspection.table_names():
        # An error raised here would keep a host's own hooks from running.
        logger.log_err("Maple Shade has no tables yet. Run `evennia migrate`, then reload.")
        return
    outage.watch()
    drops.install()
    if problems := house_rules.load():
        for problem in problems:
            logger.log_err(f"{_NOT_IN_FORCE}: {problem}")
        # Those who are logged in are handed back to the Server only after this hook.
        schedule.soon(lambda: _warn_storytellers(problems[0]))
    clock.follow_setting()
    presence.enrol_all()
    hooks.started()
    bodies.reconcile()
    # Later, for the same reason as the warning.
    schedule.soon(lambda: storing.see_through(grace.after_start))
    MapleClock.keep_running()


def at_server_reload_stop() -> None:
    # Evennia goes on taking lines for a moment after it calls this.
    reactor.addSystemEventTrigger("during", "shutdown", hooks.reloading)  # type: ignore[attr-defined]


def _warn_storytellers(problem: str) -> None:
    with action(Recording(clock.read(), "The game", "starts")):
        messages.alert_storytellers(f"[Rules] {_NOT_IN_FORCE}: {problem}")
