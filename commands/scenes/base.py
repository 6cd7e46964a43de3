"""Working out which scene someone means."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from maple_shade.commands import paging
from maple_shade.commands.base import GameCommand
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.scenes import cut_scene_number, read_scene_number
from maple_shade.wording.blocks import Block, Heading
from maple_shade.wording.scenes.log import Logged, replayed
from maple_shade.world.models import Scene
from maple_shade.world.scenes import members
from maple_shade.world.scenes.access import SceneReader

NONE_HERE = "No scene is running here. To begin one: +scene/start [<title>]"


class SceneCommand(GameCommand):
    @property
    def reader(self) -> SceneReader:
        return SceneReader.of(self.actor)

    def scene_here(self) -> Scene | None:
        scene = Scene.running_in(self.actor.room.id) if self.actor.room else None
        if scene:
            # However they came to be here.
            members.note_arrival(self.actor.sheet)
        return scene

    def must_be_here(self) -> Scene:
        if scene := self.scene_here():
            return scene
        raise Refusal(NONE_HERE)

    def numbered(self, number: int) -> Scene:
        self.scene_here()
        return self.reader.numbered(number)

    def meant(self, number: int | None, rest: str = "", among: Q | None = None) -> Scene:
        """By number; or else the one here, or their only running one. `rest` follows in a usage."""
        if number:
            return self.numbered(number)
        if among is None and (scene := self.scene_here()):
            return scene
        running = self.reader.own().filter(among or Q(), ended_at=None)
        return self._only(running, f"{self.form} <number>{rest}")

    def _only(self, scenes: QuerySet[Scene], usage: str) -> Scene:
        found = list(scenes.order_by("id"))
        if len(found) == 1:
            return found[0]
        if found:
            which = listed((str(scene.pk) for scene in found), "or")
            raise Refusal(f"Do you mean scene {which}? Type: {usage}")
        raise Refusal(f"No scene is running here. +scene/list shows others. Then type: {usage}")

    def named(self, among: Q | None = None) -> Scene:
        """For `[<number>]`."""
        return self.meant(read_scene_number(self.text) if self.text else None, among=among)

    def named_or_last(self) -> Scene:
        """For `[<number>]`, of a log: by default the one here, or the last that they were in."""
        if self.text:
            return self.named()
        if scene := self.scene_here() or self.reader.own().first():
            return scene
        raise Refusal("You have been in no scene. +scene/list shows the shared ones.")

    def running_or_last(self, number: int | None, rest: str) -> Scene:
        """As `meant`, but with none running it is the last that they were in."""
        own = self.reader.own()
        if number or self.scene_here() or own.filter(ended_at=None).exists():
            return self.meant(number, rest)
        return own.first() or self.meant(None, rest)

    def named_with(self, usage: str) -> tuple[Scene, str]:
        """For `[<number>=]<text>`."""
        number, text = cut_scene_number(self.text)
        self.needs(f"[<number>=]{usage}", text)
        return self.meant(number, f"={usage}"), text

    def replay(self, heading: str, log: Iterable[Logged], *after: Block) -> None:
        def blocks() -> Iterator[Block]:
            yield Heading(heading)
            for logged in log:
                yield from replayed(logged)
            yield from after

        paging.show(self.caller, blocks())
