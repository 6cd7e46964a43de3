"""The switches of +scene that show scenes and their logs."""

from collections.abc import Iterable
from itertools import accumulate

from maple_shade.commands.scenes.base import NONE_HERE, SceneCommand
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.scenes import cut_scene_number, read_search
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.models import Scene, SceneLine
from maple_shade.world.scenes import describing, logs, members, search, slow, turns

_RECAP_POSES = 10
_LISTED = 15
_UNREAD_AT_ONCE = 20


class ReadingSwitches(SceneCommand):
    def do(self) -> None:
        if not (self.text or self.scene_here()):
            if not (running := self.reader.own().filter(ended_at=None)):
                raise Refusal(NONE_HERE)
            self.reply("No scene is running here. Yours are:", self._table(running))
            return
        scene = self.named()
        facts = describing.facts(scene, self.reader)
        self.reply(Heading(f"Scene {scene.pk}: {scene.title}"), Fields(facts))

    def _table(self, scenes: Iterable[Scene]) -> Table:
        reader = self.reader
        rows = [
            (str(one.pk), describing.state(one), slow.news_of(one, reader).words, one.title)
            for one in scenes
        ]
        if any(news for _, _, news, _ in rows):
            return Table(("Scene", "Is", "News", "Title"), rows)
        return Table(
            ("Scene", "Is", "Title"), [(key, state, title) for key, state, _, title in rows]
        )

    def do_list(self) -> None:
        reader = self.reader
        running = list(reader.own().filter(ended_at=None))
        others = list(reader.scenes().exclude(pk__in=[one.pk for one in running])[: _LISTED + 1])
        if not (running or others):
            self.reply("There are no scenes to read.")
            return
        self.reply(self._table([*running, *others[:_LISTED]]))
        if others[_LISTED:]:
            self.reply("Older ones are on the site, and +scene/search <words> finds them.")

    def do_log(self) -> None:
        scene, reader = self.named_or_last(), self.reader
        log = logs.read_through(reader.lines_of(scene), scene)
        cut = [] if reader.reads_all_of(scene) else ["[Log] Here you left the scene."]
        self.replay(f"Scene {scene.pk}: {scene.title}", log, *cut)

    def do_recap(self) -> None:
        number, typed = cut_scene_number(self.text)
        scene = self.meant(number, "=<poses>")
        count = whole_number(typed or str(_RECAP_POSES), "The number of poses", 1, 200)
        log = logs.recap(self.reader, scene, count)
        self.replay(f"Lately in scene {scene.pk}: {scene.title}", log)

    def do_order(self) -> None:
        members.must_be_running(scene := self.named())
        if not self.reader.reads_all_of(scene):
            raise Refusal(f"You have left scene {scene.pk}.")

        def when(poser: turns.Poser) -> str:
            if poser.last is None:
                return "not yet"
            posted = scene.is_slow and poser.last.made
            return stamp_words(posted) if posted else date_words(poser.last.moment)

        rows = [
            (f"{poser.name} (link down)" if poser.link_down else poser.name, when(poser))
            for poser in turns.pose_order(scene)
        ]
        self.reply(Heading("Pose order: next is at the top"), Table(("Name", "Last posed"), rows))

    def do_search(self) -> None:
        self.needs("<words>", self.text)
        searched = search.SceneSearch(self.reader, read_search(self.text))
        scenes = list(searched.scenes()[: _LISTED + 1])
        if not scenes:
            self.reply("No scene that you can read has those words together in one pose or line.")
            return
        self.reply(Heading("Scenes with those words, latest first"))
        for found in map(searched.found_in, scenes[:_LISTED]):
            where = counted(found.count, "line") if found.count else "its title, place or summary"
            self.reply(
                f"Scene {found.scene.pk}, {found.scene.title}: {where}",
                *([Speech(found.excerpt, "[Log]")] if found.excerpt else []),
            )
        more = (
            "There are older ones: add a word. " if scenes[_LISTED:] or searched.cut_short else ""
        )
        self.reply(f"{more}To read one: +scene/log <number>")

    def do_unread(self) -> None:
        reader = self.reader
        waiting = [news.scene for news in slow.waiting_for(reader) if news.unread]
        if not (self.text or waiting):
            self.reply("You have read all that is in your slow scenes. +scene/list shows them.")
            return
        scene = self.named() if self.text else waiting[0]
        lines = list(slow.unread(scene, reader.sheet)[:_UNREAD_AT_ONCE])
        if not (lines and reader.sheet):
            self.reply(f"Scene {scene.pk} has nothing unread. To read it: +scene/log {scene.pk}")
            return
        lines = _one_page_of(lines)
        slow.mark_read(scene, reader.sheet, lines[-1].pk)
        news, after = slow.news_of(scene, reader), []
        if news.unread:
            after.append(f"{news.unread} more unread here. To read on: +scene/unread {scene.pk}")
        elif news.own_turn:
            after.append(f"It is your turn. To post: +scene/pose {scene.pk}=<text>")
        elif news.next_up:
            after.append(f"It is {news.next_up}'s turn.")
        if others := [one for one in waiting if one != scene]:
            after.append(f"There is more in {counted(len(others), 'other scene')}: +scene/unread")
        self.replay(
            f"New in scene {scene.pk}: {scene.title}", logs.read(lines, scene, None), *after
        )


def _one_page_of(lines: list[SceneLine]) -> list[SceneLine]:
    """So that nothing is marked as read while it still waits behind +more."""
    sizes = accumulate(len(line.text) for line in lines)
    fitting = [line for line, size in zip(lines, sizes, strict=True) if size <= LONGEST_LINE]
    return fitting or lines[:1]
