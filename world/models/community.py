"""Requests, boards, mail and profiles. They are out of character, so no +undo reaches them."""

import time

from django.db import models

from maple_shade.world.models.groups import OfAGroup
from maple_shade.world.models.rolls import StoredRoll
from maple_shade.world.models.sheets import Sheet


def real_now() -> int:
    return int(time.time())


class Request(models.Model):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=40)
    title = models.TextField()
    assignee = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    admins_only = models.BooleanField(default=False)
    closed = models.BooleanField(default=False, db_index=True)
    made = models.BigIntegerField(default=real_now)

    @property
    def category(self) -> str:
        return "general" if self.kind == "request" else self.kind


class Comment(models.Model):
    """One step in a request's history. Its opening text is the first."""

    real_times = ("heard",)

    request = models.ForeignKey(Request, models.CASCADE, related_name="comments")
    author = models.TextField()
    deed = models.TextField(help_text='What the author did: "writes", "closes it".')
    text = models.TextField(default="")
    roll = models.ForeignKey(StoredRoll, models.PROTECT, null=True, related_name="+")
    heard = models.JSONField(null=True, help_text="The talk that went with a report.")
    staff_only = models.BooleanField(default=False)
    made = models.BigIntegerField(default=real_now)


class RequestMark(models.Model):
    """How far someone has read a request."""

    request = models.ForeignKey(Request, models.CASCADE, related_name="marks")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    comment_id = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("request", "sheet", name="maple_one_mark"),)


class Board(OfAGroup):
    """A group's has no number, which would leave a gap for outsiders to see, nor its own name."""

    class Access(models.TextChoices):
        OPEN = "open"
        ANNOUNCEMENTS = "announcements"
        STAFF = "staff"

    number = models.IntegerField(unique=True, null=True)
    name = models.CharField(max_length=40)
    access = models.CharField(max_length=20, choices=Access, default=Access.OPEN)
    posted = models.IntegerField(default=0, help_text="So that no post's number is used twice.")

    class Meta:
        constraints = (
            models.UniqueConstraint("cell", name="maple_cell_board"),
            models.UniqueConstraint("faction", name="maple_faction_board"),
        )

    @property
    def title(self) -> str:
        return self.group.name if self.group else self.name


class Post(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="posts")
    number = models.IntegerField()
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    title = models.TextField()
    text = models.TextField()
    edited = models.BooleanField(default=False)
    made = models.BigIntegerField(default=real_now)

    class Meta:
        constraints = (models.UniqueConstraint("board", "number", name="maple_post_number"),)


class PostMark(models.Model):
    """Someone has read a post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="marks")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint("sheet", "post", name="maple_post_read"),)


class Letter(models.Model):
    """One person's copy of a piece of mail."""

    owner = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    outgoing = models.BooleanField(default=False, help_text="Sent copies are numbered apart.")
    number = models.IntegerField()
    sender = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    # Only its heading. As links, one letter to 100 people would make 10,000 rows.
    recipient_ids = models.JSONField()
    subject = models.TextField()
    text = models.TextField()
    read = models.BooleanField(default=False)
    made = models.BigIntegerField(default=real_now)

    class Meta:
        constraints = (
            models.UniqueConstraint("owner", "outgoing", "number", name="maple_letter_number"),
        )


class Profile(models.Model):
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="+")
    about = models.JSONField(default=dict, help_text="What +finger shows, by label.")
    unfindable = models.BooleanField(default=False)
    ic_room_id = models.BigIntegerField(null=True, help_text="The room last left by +ooc.")

    @classmethod
    def of(cls, sheet: Sheet) -> "Profile":
        return cls.objects.filter(sheet=sheet).first() or cls(sheet=sheet)


class Invitation(models.Model):
    """The asker's consent to a meeting, good while they stay where they gave it."""

    asker = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    room_id = models.BigIntegerField()
    will_go = models.BooleanField()
    will_host = models.BooleanField()
    made = models.BigIntegerField(default=real_now)

    class Meta:
        constraints = (models.UniqueConstraint("asker", "asked", name="maple_one_invitation"),)


class Follower(models.Model):
    """Someone who walks after a leader, or whom that leader has told not to."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    leader = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    dismissed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint("sheet", "leader", name="maple_one_follower"),)


class Ignore(models.Model):
    """A placeholder is ignored apart from its owner, or the silence would link them."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    ignored = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    mask = models.CharField(max_length=40, default="")

    class Meta:
        constraints = (
            models.UniqueConstraint("sheet", "ignored", "mask", name="maple_one_ignore"),
        )

    @property
    def name(self) -> str:
        return self.mask or self.ignored.name
