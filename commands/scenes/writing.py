"""The switches of +scene that put words and rolls in a log."""

from maple_shade.commands.base import split
from maple_shade.commands.scenes.base import SceneCommand
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.scenes import (
    cut_scene_number,
    read_pose,
    read_posted_roll,
    read_scene_number,
    read_title,
    refuse_if_overlong,
)
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.colours import colourless, replaced
from maple_shade.wording.player_text import at_equals, inline
from maple_shade.world.models import Scene, SceneLine
from maple_shade.world.scenes import editing, running, slow


class WritingSwitches(SceneCommand):
    def do_title(self) -> None:
        number, title = cut_scene_number(self.text)
        self.needs("[<number>=]<title>", title)
        running.retitle(self.actor, self.running_or_last(number, "=<title>"), read_title(title))

    def do_summary(self) -> None:
        number, text = cut_scene_number(self.text)
        self.needs("[<number>=]<text>", self.text)
        scene = self.running_or_last(number, "=<text>")
        running.summarize(self.actor, scene, inline(text, "A summary"))

    def _last_pose(self, number: int | None, rest: str) -> SceneLine:
        scene = self.numbered(number) if number else None
        return editing.pose_meant(self.actor, scene, f"{self.form} <number>{rest}")

    def do_edit(self) -> None:
        number, text = cut_scene_number(self.as_typed)
        self.needs("[<number>=]<the whole pose>", text)
        line = self._last_pose(number, "=<text>")
        editing.edit(self.actor, line, read_pose(text, editing.name_on(line)))

    def do_typo(self) -> None:
        number, text = cut_scene_number(self.as_typed)
        if not at_equals(text):
            # Then the number is the typo.
            number, text = None, self.as_typed
        old, new = map(coloured, at_equals(text) or ("", ""))
        self.needs("[<number>=]<old>=<new>", old := colourless(old))
        line = self._last_pose(number, "=<old>=<new>")
        if (count := colourless(line.text).count(old)) != 1:
            problem = f"{count} times. Give more of the words around it" if count else "nowhere"
            raise Refusal(f"Your last pose has {quoted(' '.join(old.split()))} {problem}.")
        mended = replaced(line.text, old, new)
        refuse_if_overlong(mended)
        if not colourless(mended).strip():
            raise Refusal("That would leave nothing. To withdraw the pose: +scene/undo")
        editing.edit(self.actor, line, mended)

    def do_undo(self) -> None:
        number = read_scene_number(self.text) if self.text else None
        editing.withdraw(self.actor, self._last_pose(number, ""))

    def do_new(self) -> None:
        title, names = split(self.text, "=")
        self.needs("<title>[=<names>]", title)
        slow.begin(self.actor, read_title(title), self.actor.find_all(names) if names else [])

    def _addressed(self, typed: str, usage: str) -> tuple[Scene, str]:
        """It has no default, so that no post goes to the wrong people."""
        number, text = cut_scene_number(typed)
        if not (number and text):
            raise Refusal(f"Something is missing. Type: {self.form} <number>={usage}")
        return self.numbered(number), text

    def do_pose(self) -> None:
        scene, text = self._addressed(self.as_typed, "<text>")
        slow.post(self.actor, scene, read_pose(text, self.actor.sheet.name))

    def do_roll(self) -> None:
        scene, text = self._addressed(self.text, "<pool> [vs <difficulty>]")
        slow.roll(self.actor, scene, read_posted_roll(self.book, text, self.chosen))
