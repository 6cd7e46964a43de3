"""The IC clock and what waits on it. Moments are IC seconds since 1970."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from django.db import models

from maple_shade.world.models import statements
from maple_shade.world.models.remembered import Remembered
from maple_shade.world.models.statements import Prepared


class Clock(models.Model):
    """One row. It read `anchor` at the real moment `anchored_at`."""

    storytellers_read = True
    real_times = ("anchored_at",)

    anchor = models.FloatField()
    anchored_at = models.FloatField()
    ratio = models.FloatField()
    paused = models.BooleanField()
    ratio_setting = models.FloatField(help_text="time_ratio as the house rules last gave it.")
    reached = models.BigIntegerField(
        help_text="The clock never reads less, whatever the machine's."
    )


class Deadline(models.Model):
    """The next moment at which a row needs attention. Saving the row keeps it true."""

    storytellers_read = True

    table = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    due = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("table", "row_id", name="maple_one_deadline"),)
        indexes = (models.Index(fields=("due", "id"), name="maple_deadline_order"),)

    @classmethod
    def put(cls, table: str, row_id: int, due: int) -> None:
        own = {"table": table, "row_id": row_id}
        if not statements.update(cls, own, {"due": due}):
            statements.insert(cls(**own, due=due))
        none_due_before.revise(lambda moment: min(moment, due))

    @classmethod
    def put_off(cls, later: Mapping[int, int]) -> None:
        """The new moment for each of several, by its id."""
        statements.update_all(cls, ("due",), [(due, key) for key, due in later.items()])


class Due(NamedTuple):
    """A Deadline's columns. They sort in the order in which they are handled."""

    due: int
    id: int = 0
    table: str = ""
    row_id: int = 0


_earliest = Prepared(lambda: Deadline.objects.order_by("due").values_list("due", flat=True)[:1])
none_due_before = Remembered[float](lambda: min(_earliest(), default=inf))
"""It stays as it is when the earliest deadline is put off or removed."""
