"""Who did what, with each row before and after."""

from django.db import models

from maple_shade.world.models.statements import QuicklyLoaded

CLAIMING = ~models.Q(claims=[])
NOT_OF_A_ROLL = ~models.Q(table="storedroll")
"""SQLite uses a partial index only for a query that repeats its condition."""


class Entry(QuicklyLoaded):
    storytellers_read = True

    made = models.DateTimeField(auto_now_add=True)
    moment = models.BigIntegerField()
    by = models.TextField()
    sheet_id = models.BigIntegerField(null=True, db_index=True)
    driver_id = models.BigIntegerField(null=True, help_text="The sheet of whoever ran this NPC.")
    room_id = models.BigIntegerField(null=True, db_index=True)
    line = models.TextField()
    claims = models.JSONField(default=list)
    final = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undoes = models.BigIntegerField(null=True)
    continues = models.BigIntegerField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "entries"
        # Each is partial, so that a plain roll pays for none.
        indexes = (
            models.Index(
                fields=("driver_id", "id"),
                condition=models.Q(driver_id__isnull=False),
                name="maple_entry_driver",
            ),
            models.Index(fields=("id",), condition=CLAIMING, name="maple_entry_claiming"),
            models.Index(
                fields=("id",), condition=models.Q(undone=True), name="maple_entry_undone"
            ),
            models.Index(
                fields=("undoes",),
                condition=models.Q(undoes__isnull=False),
                name="maple_entry_undoes",
            ),
        )


class Change(models.Model):
    """The fields that an entry changed. No `before` is a new row; no `after`, a deleted one."""

    storytellers_read = True

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    table = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    sheet_id = models.BigIntegerField(null=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=("table", "row_id", "entry"), name="maple_change_row"),
            models.Index(fields=("sheet_id", "entry"), name="maple_change_sheet"),
            models.Index(
                fields=("table", "entry"), condition=NOT_OF_A_ROLL, name="maple_change_kind"
            ),
            models.Index(
                fields=("sheet_id", "table", "entry"),
                condition=NOT_OF_A_ROLL,
                name="maple_change_sheet_kind",
            ),
        )
