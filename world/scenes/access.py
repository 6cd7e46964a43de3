"""Who may read which scenes. Every list, search and page starts from here."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import roles, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Scene, SceneLine, SceneMember, Sheet, StoredRoll

_READ_IT_ALL = (SceneMember.Standing.INVITED, SceneMember.Standing.PLAYING)


def player_behind(actor: Actor) -> Sheet:
    """Their own sheet; for an NPC, that of whoever is acting as it."""
    return actor.sheet if actor.player is actor.body else sheets.sheet_of(actor.player)


def unfit_to_play(sheet: Sheet) -> list[str]:
    if sheet.npc:
        return [f"{sheet.name} is an NPC."]
    reasons = unapproved(sheet)
    return (
        [] if reasons and roles.holds_even_away(sheet.puppet, roles.Role.STORYTELLER) else reasons
    )


@dataclass(frozen=True, slots=True)
class SceneReader:
    """With no sheet, a stranger on the site."""

    sheet: Sheet | None = None
    storyteller: bool = False

    @classmethod
    def of(cls, actor: Actor) -> "SceneReader":
        return cls(player_behind(actor), actor.is_storyteller)

    def parts(self) -> QuerySet[SceneMember]:
        return SceneMember.objects.filter(sheet_id=self.sheet.pk if self.sheet else 0)

    def whole(self) -> QuerySet[Scene]:
        """Those that they can read all of."""
        if self.storyteller:
            return Scene.objects.all()
        member_of = self.parts().filter(standing__in=_READ_IT_ALL).values("scene_id")
        readable = Q(shared=True) | Q(pk__in=member_of)
        if self.sheet and not unapproved(self.sheet):
            readable |= Q(open=True)
        return Scene.objects.filter(readable)

    def scenes(self) -> QuerySet[Scene]:
        """Latest first."""
        left = self.parts().exclude(left_at=None).values("scene_id")
        return (self.whole() | Scene.objects.filter(pk__in=left)).order_by("-id")

    def own(self) -> QuerySet[Scene]:
        """Those that they are in, have been in, watch or are invited to."""
        mine = Q(standing__in=_READ_IT_ALL) | Q(has_say=True) | Q(watching=True)
        return self.scenes().filter(pk__in=self.parts().filter(mine).values("scene_id"))

    def lines(self) -> QuerySet[SceneLine]:
        """Whoever has left a scene can read it as far as they were there."""
        heard = self.parts().filter(scene_id=OuterRef("scene_id"), left_at__gte=OuterRef("id"))
        return SceneLine.objects.filter(Q(scene__in=self.whole()) | Exists(heard))

    def lines_of(self, scene: Scene) -> QuerySet[SceneLine]:
        return self.lines().filter(scene=scene).order_by("id")

    def reads_all_of(self, scene: Scene) -> bool:
        return self.whole().filter(pk=scene.pk).exists()

    def summary_of(self, scene: Scene) -> str:
        """It may tell of what happened after they left."""
        return scene.summary if scene.summary and self.reads_all_of(scene) else ""

    def numbered(self, number: int) -> Scene:
        if scene := self.scenes().filter(pk=number).first():
            return scene
        # The same words whether it is private or was never played.
        raise Refusal(f"There is no scene {number} that you can read. See +scene/list.")


def has_in_a_log(actor: Actor, stored: StoredRoll) -> bool:
    return SceneReader.of(actor).lines().filter(rolls__roll=stored).exists()
