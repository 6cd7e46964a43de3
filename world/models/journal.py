"""Who did what, with each row before and after."""

from django.db import models


class Entry(models.Model):
    storytellers_read = True

    made = models.DateTimeField(auto_now_add=True)
    moment = models.BigIntegerField()
    by = models.TextField()
    sheet_id = models.BigIntegerField(null=True, db_index=True)
    room_id = models.BigIntegerField(null=True, db_index=True)
    line = models.TextField()
    claims = models.JSONField(default=list)
    final = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undoes = models.BigIntegerField(null=True)
    continues = models.BigIntegerField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "entries"


class Change(models.Model):
    """The fields that an entry changed. No `before` is a new row; no `after`, a deleted one."""

    storytellers_read = True

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    table = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    sheet_id = models.BigIntegerField(null=True, db_index=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = (models.Index(fields=("table", "row_id", "entry"), name="maple_change_row"),)
