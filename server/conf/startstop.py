"""What Evennia calls as the Server starts and stops."""

from evennia.utils import logger

from maple_shade.typeclasses.scripts import MapleClock
from maple_shade.world import bodies, clock, house_rules


def at_server_start() -> None:
    for problem in house_rules.load():
        logger.log_err(f"house_rules.toml is not in force, and the old rules stand: {problem}")
    clock.follow_setting()
    bodies.reconcile()
    MapleClock.keep_running()
