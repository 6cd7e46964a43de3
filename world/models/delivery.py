"""What players were sent, and what they sent. Both are kept for days, and outside the journal."""

from django.db import models


class KeptLine(models.Model):
    """One player's copy of a message. It can be a page, so no admin page shows it."""

    nobody_reads = True

    body_id = models.BigIntegerField()
    account_id = models.BigIntegerField(help_text="Whoever else plays the body may not read it.")
    number = models.BigIntegerField(help_text="When it was sent, in microseconds since 1970.")
    kind = models.CharField(max_length=20)
    blocks = models.TextField(help_text="As wording.block_data.packed gives them.")
    seen = models.BooleanField()

    class Meta:
        indexes = (models.Index(fields=("body_id", "number"), name="maple_kept_lines"),)


class Receipt(models.Model):
    """A line from the web client has been dealt with, so that a second copy of it must not be."""

    nobody_reads = True

    key = models.CharField(max_length=32, unique=True, help_text="Made up by the client.")
    handling = models.CharField(max_length=10)
    made = models.BigIntegerField()
