"""The switches of +scene that say who is in a scene, and who may read it."""

from django.db.models import Q

from maple_shade.commands.scenes.base import SceneCommand
from maple_shade.rules.names import pick
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Scene, SceneMember
from maple_shade.world.scenes import joining, members, sharing
from maple_shade.world.scenes.access import player_behind


class MembershipSwitches(SceneCommand):
    def _where_one_is(self, **standing: object) -> Q:
        return Q(pk__in=self.reader.parts().filter(**standing).values("scene_id"))

    def _invitation(self) -> Scene:
        invited = self._where_one_is(standing=SceneMember.Standing.INVITED)
        if self.text or Scene.objects.filter(invited).exists():
            return self.named(invited)
        if scene := self.scene_here():
            return scene
        raise Refusal(f"You have no invitation. +scene/list shows scenes for {self.form} <number>.")

    def do_invite(self) -> None:
        scene, names = self.named_with("<names>")
        joining.invite(self.actor, scene, self.actor.find_all(names))

    def do_join(self) -> None:
        joining.join(self.actor, scene := self._invitation())
        if scene.is_slow:
            how = f"Read it with +scene/unread {scene.pk}, and post: +scene/pose {scene.pk}=<text>"
        else:
            how = (
                f"It is played in {scene.place}: go there to pose. "
                f"To follow it from here: +scene/watch {scene.pk}"
            )
        self.reply(f"{members.tag(scene)} {how}")

    def do_decline(self) -> None:
        joining.decline(self.actor, self._invitation())

    def do_leave(self) -> None:
        joining.leave(self.actor, self.named())

    def do_remove(self) -> None:
        scene, name = self.named_with("<name>")
        listed = {
            one.name: one
            for one in scene.roll_call
            # A mask stays on the list, or its going would tell whose it was.
            if (one.has_say if one.masked else one.is_playing or one.is_invited or one.watching)
        }
        member = pick(name, listed, "member", f"+scene {scene.pk} lists them.")
        joining.remove(self.actor, scene, member)

    def do_watch(self) -> None:
        self.needs("<number>", self.text)
        joining.watch(self.actor, scene := self.named())
        self.reply(
            f"{members.tag(scene)} You are watching {scene.title}, and its members know. "
            f"To stop: +scene/unwatch {scene.pk}"
        )

    def do_unwatch(self) -> None:
        watched = self._where_one_is(watching=True)
        if not (self.text or Scene.objects.filter(watched).exists()):
            raise Refusal("You are watching no scene.")
        joining.unwatch(self.actor, self.named(watched))

    def do_open(self) -> None:
        sharing.open_up(self.actor, self.named())

    def do_private(self) -> None:
        sharing.close_off(self.actor, self.named())

    def _to_share(self) -> Scene:
        """With slow scenes going on beside others, the latest need not be the one that is meant."""
        if self.text or self.scene_here():
            return self.named()
        theirs = self.reader.own().filter(self._where_one_is(has_say=True))
        if theirs.count() > 1 and theirs.filter(room_id=None).exists():
            raise Refusal(f"Which scene? +scene/list shows yours. Then type: {self.form} <number>")
        return theirs.first() or self.named_or_last()

    def do_share(self) -> None:
        if "force" not in self.chosen:
            self.reply(sharing.consent(self._to_share(), player_behind(self.actor), given=True))
            return
        self.actor.must_be(Role.STORYTELLER, "share a log without its members' consent")
        if not self.text:
            raise Refusal("Something is missing. Type: +scene/share/force <number>")
        sharing.force(self.actor, scene := self.named())
        self.reply(f"[Scene] Scene {scene.pk} is shared, and its members are told who did it.")

    def do_unshare(self) -> None:
        self.reply(sharing.consent(self._to_share(), player_behind(self.actor), given=False))
