"""Scenes and their logs. They are talk, not game state, and so stand outside the journal."""

from django.db import models
from evennia.objects.objects import DefaultObject

from maple_shade.world.models.community import real_now
from maple_shade.world.models.rolls import StoredRoll
from maple_shade.world.models.sheets import Sheet, thing
from maple_shade.world.models.statements import Prepared, QuicklyLoaded
from maple_shade.world.models.text_index import Words


class Scene(QuicklyLoaded):
    title = models.TextField()
    summary = models.TextField(default="")
    place = models.TextField()
    room_id = models.BigIntegerField(null=True, help_text="A slow scene has none.")
    runner = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    started_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    open = models.BooleanField(default=False, help_text="Any player may read, watch and join it.")
    shared = models.BooleanField(default=False)
    words = Words(of=("title", "summary", "place"))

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
    def is_slow(self) -> bool:
        return self.room_id is None

    @property
    def is_running(self) -> bool:
        return self.ended_at is None

    @property
    def room(self) -> DefaultObject | None:
        """Where it is being played, until it ends."""
        return thing(self.room_id) if self.is_running else None

    @property
    def roll_call(self) -> list["SceneMember"]:
        """Everyone who has had to do with it, in the order in which they came."""
        return _roll_call(self.pk)

    def parts_and_watchers(self, sheet_id: int | None) -> list["SceneMember"]:
        """Of the roll call, only this sheet's own parts and those who watch."""
        return _parts_and_watchers(self.pk, sheet_id)

    @property
    def cast(self) -> list[str]:
        return [member.name for member in self.roll_call if member.has_say]


class SceneMember(QuicklyLoaded):
    """Someone's part in a scene. A sniper has another for their mask, so nothing links the two."""

    class Standing(models.TextChoices):
        OUTSIDE = "outside"
        """They have left, or declined, or only watch."""
        INVITED = "invited"
        UNHEARD = "unheard"
        """Invited by someone whom they ignore. It looks the same to everyone else."""
        PLAYING = "playing"
        REMOVED = "removed"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="members")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    name = models.TextField(help_text="The one that they appeared under.")
    masked = models.BooleanField(default=False)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.OUTSIDE)
    watching = models.BooleanField(default=False)
    acted = models.BooleanField(default=False, help_text="Something in the log is theirs.")
    has_say = models.BooleanField(default=False, help_text="Sharing the log takes their consent.")
    consents = models.BooleanField(null=True, help_text="Unknown until they answer.")
    would_open = models.BooleanField(default=False)
    read_to = models.BigIntegerField(default=0, help_text="The last line that they have read.")
    left_at = models.BigIntegerField(null=True, help_text="The last line that they may read.")

    class Meta:
        constraints = (
            models.UniqueConstraint("scene", "sheet", "masked", name="maple_one_scene_member"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_playing(self) -> bool:
        return self.standing == self.Standing.PLAYING

    @property
    def is_invited(self) -> bool:
        """As others see it."""
        return self.standing in (self.Standing.INVITED, self.Standing.UNHEARD)

    def change(self, **values: object) -> None:
        if changed := [name for name, value in values.items() if getattr(self, name) != value]:
            for name in changed:
                setattr(self, name, values[name])
            self.save(update_fields=changed)


class LineKind(models.TextChoices):
    POSE = "pose"
    ROLL = "roll"
    ACCOUNT = "account"
    """A step of a fight or a Tactic, with the rolls that it took."""
    NOTICE = "notice"


class SceneLine(QuicklyLoaded):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="lines")
    moment = models.BigIntegerField()
    made = models.BigIntegerField(null=True, default=real_now, help_text="In real time.")
    kind = models.CharField(max_length=10, choices=LineKind)
    member = models.ForeignKey(SceneMember, models.PROTECT, null=True, related_name="+")
    author = models.TextField(default="", help_text="Whose name a pose bears. An emit bears none.")
    text = models.TextField()
    edited = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    words = Words(of=("text",))


class LoggedRoll(QuicklyLoaded):
    line = models.ForeignKey(SceneLine, models.CASCADE, related_name="rolls")
    roll = models.ForeignKey(StoredRoll, models.PROTECT, related_name="+")


class SentForm(models.Model):
    """A form from the site that has had its effect, and has no more if it is sent again."""

    digest = models.CharField(max_length=64, unique=True)
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")


_running = Prepared(lambda room_id: Scene.objects.filter(room_id=room_id, ended_at=None))
_roll_call = Prepared(lambda scene_id: SceneMember.objects.filter(scene_id=scene_id).order_by("id"))
_parts_and_watchers = Prepared(
    lambda scene_id, sheet_id: SceneMember.objects.filter(
        models.Q(sheet_id=sheet_id) | models.Q(watching=True), scene_id=scene_id
    ).order_by("id")
)
