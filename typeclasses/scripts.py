from evennia.scripts.scripts import DefaultScript
from evennia.utils.create import create_script

from maple_shade.world.calendar import reminders
from maple_shade.world.kernel import backlog, grace, recovery, schedule
from maple_shade.world.panel import feed


class MapleClock(DefaultScript):
    """Handles deadlines while nobody is typing. Every command does so too."""

    def at_script_creation(self) -> None:
        self.key = "maple_shade_clock"
        self.interval = 1
        self.persistent = True

    def at_repeat(self, **options: object) -> None:
        schedule.look_again()
        recovery.attempt()
        grace.tick()
        backlog.clear()
        feed.tick()
        reminders.tick()

    def at_server_start(self) -> None:
        # After kill -9 a script claims to be active, and never ticks.
        self.start(force_restart=True)

    @classmethod
    def keep_running(cls) -> None:
        (cls.objects.first() or create_script(cls)).start(force_restart=True)
