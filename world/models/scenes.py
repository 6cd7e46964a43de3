"""Scenes and their logs. They are talk, not game state, and so stand outside the journal."""

from django.db import models

from maple_shade.world.models.sheets import Sheet
from maple_shade.world.models.statements import Prepared


class Scene(models.Model):
    title = models.TextField()
    place = models.TextField()
    room_id = models.BigIntegerField()
    runner = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    started_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    players = models.JSONField(default=dict, help_text="By sheet id, the name each appeared under.")
    consents = models.JSONField(default=list, help_text="The sheet ids of those who would share.")
    shared = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("room_id",), condition=models.Q(ended_at=None), name="maple_one_scene"
            ),
        )

    def __str__(self) -> str:
        return self.title

    @staticmethod
    def running_in(room_id: int) -> "Scene | None":
        return _running.first(room_id)

    @property
    def cast(self) -> list[str]:
        return list(self.players.values())


_running = Prepared(lambda room_id: Scene.objects.filter(room_id=room_id, ended_at=None))


class SceneLine(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="lines")
    moment = models.BigIntegerField()
    kind = models.CharField(max_length=10, help_text='"pose" is what a player wrote; or "game".')
    author = models.TextField(default="")
    text = models.TextField()
