"""The history of the house rules."""

import time

from django.db import models

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.models.journaled import Journaled

_LONGEST_LINE = 120


class RulesVersion(Journaled):
    """One text that house_rules.toml has had. The rules are never loaded from here."""

    unjournaled = ("content", "changes")
    real_times = ("made_at",)

    number = models.IntegerField(unique=True)
    made_at = models.FloatField(default=time.time, help_text="In real time.")
    by = models.TextField(help_text="Empty for what was found in the file.")
    line = models.TextField(help_text="What was typed, or else how it came about.")
    changes = models.JSONField(default=list, help_text="In words, from the version before.")
    adopted = models.BooleanField(default=True, help_text="Not so if it had faults.")
    content = models.BinaryField()

    class Meta:
        verbose_name = "version of the house rules"
        verbose_name_plural = "versions of the house rules"

    def title(self, current: "RulesVersion | None") -> str:
        state = " (in force)" if self == current else "" if self.adopted else " (never in force)"
        return f"Version {self.number}{state}"

    @property
    def when(self) -> str:
        return stamp_words(self.made_at)

    @property
    def account(self) -> str:
        line = self.line if len(self.line) <= _LONGEST_LINE else f"{self.line[:_LONGEST_LINE]}..."
        return f"{self.by}: {line}" if self.by else line

    def take_back(self) -> None:
        raise Refusal(
            "+undo leaves the house rules alone: an admin takes that change back with "
            "+houserule/revert. To undo something earlier, find it with +journal and type "
            "+undo <number>."
        )
