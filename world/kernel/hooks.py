"""The moments at which the kernel asks every subject what follows. It knows none of them.

Handlers run inside the action under way, in the order of world/subjects.py, and may refuse it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from evennia.objects.objects import DefaultObject

from maple_shade.wording.blocks import Block
from maple_shade.wording.records.waiting import Errand
from maple_shade.world.models import Change, Entry, Sheet
from maple_shade.world.models.time import Due
from maple_shade.world.recording import Touched

if TYPE_CHECKING:
    from maple_shade.world.kernel.actors import Actor
    from maple_shade.world.kernel.messages import Message


class Hook[**Given, Answer]:
    def __init__(self) -> None:
        self._handlers: list[Callable[Given, Answer]] = []

    def add(self, handler: Callable[Given, Answer]) -> None:
        self._handlers.append(handler)

    def __call__(self, *given: Given.args, **named: Given.kwargs) -> list[Answer]:
        return [handler(*given, **named) for handler in self._handlers]


started: Hook[[], None] = Hook()
"""The Server has started. No action is under way."""
reloading: Hook[[], None] = Hook()
"""The Server has run its last line, and another is about to start."""
logged_in: Hook[[Sheet], None] = Hook()
greeting: Hook[["Actor"], Sequence[Block]] = Hook()
"""What to tell someone who has just logged in, unless they were lingering."""
carrying_on: Hook[["Actor"], Sequence[Block]] = Hook()
"""What someone who has come back is still in the middle of."""
waiting: Hook[["Actor"], Iterable[Errand]] = Hook()
"""What waits for this storyteller. The site asks too, outside any action, so write nothing."""
at_work: Hook[[Sheet], bool] = Hook()
"""Whether they are in the middle of something that an enemy must be able to stop."""
logged_out: Hook[[Sheet], None] = Hook()
"""They have been gone for the whole grace, and so have left."""
entering: Hook[["Actor", DefaultObject | None], None] = Hook()
"""Raise Refusal to keep them out of this room, however they would come."""
walking: Hook[["Actor", DefaultObject | None], None] = Hook()
"""The same, for a move that is no teleport."""
moved: Hook[[Sheet, DefaultObject], None] = Hook()
"""They have come from this room."""
leaving_play: Hook[[Sheet, str], None] = Hook()
"""They can take part in nothing more. The words say why, after their name."""
became: Hook[[Sheet], None] = Hook()
"""They are now another kind of creature."""
retiring: Hook[[Sheet], None] = Hook()
room_deleted: Hook[[DefaultObject], None] = Hook()
sheet_due: Hook[[Sheet], None] = Hook()
"""A sheet's own deadline has come."""
sheets_due: Hook[[Sequence[Due], Due], Sequence[Touched]] = Hook()
"""These sheets' deadlines are next, and then that one. Handle as many as you can at once, in
order, and say what the journal is to record. If that is nothing, they are handled one by one."""
journaled: Hook[[Entry], None] = Hook()
"""An action has written its entry. It is too late to change anything."""
undone: Hook[[Sequence[Change]], None] = Hook()
rules_changed: Hook[[], None] = Hook()
"""Other house rules are in force, unless the action under way is taken back."""
sending: Hook[["Message", Iterable[DefaultObject]], None] = Hook()
"""A message is on its way to these players, unless the work under way is taken back."""
made_public: Hook[["Message"], None] = Hook()
"""A message is being sent that anyone in some room can see."""
