"""Running, following and sharing scenes."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from maple_shade.commands import paging
from maple_shade.commands.base import GameCommand, said
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import System
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import read_roll, request_for
from maple_shade.wording.blocks import Block, Fields, Heading, Speech, Table
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Scene, SceneLine
from maple_shade.world.scenes import logs, running

_TAG = re.compile(r"^\[([^\]]*)\]")
_LOGGED = r"[Log] \1:"
_RECAP_LINES = 10
_SCENES_LISTED = 15


def _replayed(title: str, lines: Iterable[SceneLine]) -> Iterator[Block]:
    """Under a tag, so that an old roll is never taken for a new one."""
    yield Heading(title)
    for line in lines:
        yield Speech(line.text, "[Log]") if line.kind == "pose" else _TAG.sub(_LOGGED, line.text)


class CmdScene(GameCommand):
    """
    Run a scene, with a log of its poses and public rolls.

    Usage:
      +scene                        what is running here
      +scene/start [<title>]        you become its runner
      +scene/recap [<lines>]        catch up; /order shows whose pose is next
      +scene/stop
      +scene/share [<number>]       agree to share its log; /unshare
      +scene/list                   yours, and the shared ones
      +scene/log <number>
      +scene/ask[/cofd] <names>=<pool> [vs <difficulty>]

    Examples:
      +scene/start A knock at the door
      +scene/order

    OOC talk, whispers, pages and private rolls are never logged. A log is
    shared once the scene is over and everyone in it agrees. The runner can
    /ask for a roll, and can make NPCs for the scene with +npc/create and act as
    them with +as, but sees nobody else's sheet.
    """

    key = "+scene"
    aliases = ("+scenes",)
    help_category = "Scenes"
    flags = {"cofd": "cofd"}
    verbs = dict.fromkeys(
        ("start", "stop", "recap", "order", "share", "unshare", "list", "log", "ask"), Role.PLAYER
    )

    def do(self) -> None:
        self.takes_nothing()
        scene = running.here(self.actor.here())
        rows = [
            ("Runner", scene.runner.name),
            ("Began", date_words(scene.started_at)),
            ("In the log", listed(scene.cast)),
        ]
        self.reply(Heading(f"Scene {scene.pk}: {scene.title}"), Fields(rows))

    def do_start(self) -> None:
        running.start(self.actor, said(self.text))

    def do_stop(self) -> None:
        self.takes_nothing()
        scene = running.here(self.actor.here())
        runner = scene.runner
        if (
            runner != self.actor.sheet
            and runner.room is self.actor.room
            and messages.is_about(runner)
        ):
            self.actor.must_be(Role.STORYTELLER, f"stop a scene that {runner.name} is running")
        running.stop(scene)

    def do_recap(self) -> None:
        scene = running.here(self.actor.here())
        count = whole_number(self.text or str(_RECAP_LINES), "The number of lines", 1, 200)
        latest = list(scene.lines.order_by("-id")[:count])[::-1]
        paging.show(self.caller, _replayed(f"Lately in scene {scene.pk}: {scene.title}", latest))

    def do_order(self) -> None:
        self.takes_nothing()
        order = running.pose_order(running.here(self.actor.here()))
        rows = [(name, date_words(moment) if moment else "not yet") for name, moment in order]
        self.reply(Heading("Pose order: next is at the top"), Table(("Name", "Last posed"), rows))

    def _readable(self) -> list[Scene]:
        scenes = Scene.objects.order_by("-id").iterator()
        sheet, storyteller = self.actor.sheet, self.actor.is_storyteller
        return list(
            islice(
                (one for one in scenes if logs.may_read(one, sheet, storyteller)), _SCENES_LISTED
            )
        )

    def _named(self) -> Scene:
        """By number; or else the one here, or the last that one was in."""
        sheet = self.actor.sheet
        if not self.text:
            own = (one for one in self._readable() if str(sheet.pk) in one.players)
            if scene := Scene.running_in(self.actor.here().id) or next(own, None):
                return scene
            raise Refusal("You have been in no scene. +scene/list shows the shared ones.")
        number = whole_number(self.text.removeprefix("#"), "The scene's number", 1, 10**9)
        scene = Scene.objects.filter(pk=number).first()
        if scene is None or not logs.may_read(scene, sheet, self.actor.is_storyteller):
            raise Refusal(f"There is no scene {number} that you can read. See +scene/list.")
        return scene

    def do_share(self) -> None:
        self.reply(running.consent(self._named(), self.actor.sheet, given=True))

    def do_unshare(self) -> None:
        self.reply(running.consent(self._named(), self.actor.sheet, given=False))

    def do_list(self) -> None:
        rows = [
            (
                str(one.pk),
                "shared" if one.shared else "private" if one.ended_at else "running",
                one.title,
            )
            for one in self._readable()
        ]
        self.reply(
            Table(("Scene", "Is", "Title"), rows) if rows else "There are no scenes to read."
        )

    def do_log(self) -> None:
        scene = self._named()
        paging.show(self.caller, _replayed(f"Scene {scene.pk}: {scene.title}", logs.lines(scene)))

    def do_ask(self) -> None:
        if not (self.actor.is_storyteller or self.actor.scene_run()):
            raise Refusal("Only the scene's runner or a storyteller can ask for a roll.")
        names, typed = self.both("<names>=<pool> [vs <difficulty>]")
        read = read_roll(typed)
        request = request_for(self.book, read, self.chosen)
        asked = [self.actor.find_here(name.strip()) for name in names.split(",")]
        pool = read.pool if not request.pool.traits else request.pool.title
        line = f"+roll/cofd {pool}"
        if request.system is System.CLASSIC:
            line = f"+roll {pool} vs {request.difficulty.total}"
        messages.announce(
            self.actor.room,
            f"[Scene] {self.actor.sheet.shown_name} asks "
            f"{listed(sheet.shown_name for sheet in asked)} for a roll: {line}",
        )
