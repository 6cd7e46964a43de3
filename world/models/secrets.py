"""Secrets, who knows them, and the staff's notes on characters."""

from django.db import models

from maple_shade.world.models.community import real_now
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Secret(Journaled):
    """Its id would count the others, so no player is ever shown it."""

    storytellers_read = True

    title = models.TextField()
    folded = models.TextField(unique=True)
    text = models.TextField()
    author = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    written_at = models.BigIntegerField()

    def __str__(self) -> str:
        return self.title


class Clue(Journaled):
    """So much research on an entity uncovers a secret."""

    storytellers_read = True

    secret = models.ForeignKey(Secret, models.PROTECT, related_name="clues")
    subject = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    successes = models.IntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("secret", "subject", name="maple_one_clue"),)


class Knowledge(Journaled):
    """How a character first came to know a secret."""

    class Route(models.TextChoices):
        TOLD = "told"
        SHARED = "shared"
        RESEARCHED = "researched"

    storytellers_read = True
    unjournaled = ("read",)

    secret = models.ForeignKey(Secret, models.PROTECT, related_name="known")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    way = models.CharField(max_length=20, choices=Route)
    source = models.ForeignKey(
        Sheet, models.PROTECT, related_name="+", help_text="The teller, or the entity studied."
    )
    learnt_at = models.BigIntegerField()
    read = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint("secret", "sheet", name="maple_known_once"),)

    @property
    def origin(self) -> str:
        if self.way == self.Route.RESEARCHED:
            return f"research on {self.source.name}"
        return (
            f"{self.source.name} (storyteller)" if self.way == self.Route.TOLD else self.source.name
        )


class StaffNote(models.Model):
    """It is out of character, so no +undo reaches it."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="staff_notes")
    author = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    text = models.TextField()
    made = models.BigIntegerField(default=real_now)
