"""From a blank sheet to an approved one."""

from maple_shade.world.creation.approval import request_closed, request_reopened, what_next
from maple_shade.world.creation.backgrounds import has_background
from maple_shade.world.creation.events import register
from maple_shade.world.creation.filling import must_be_editable, set_values
from maple_shade.world.creation.review import mark_read, unseen_changes

__all__ = [
    "has_background",
    "mark_read",
    "must_be_editable",
    "register",
    "request_closed",
    "request_reopened",
    "set_values",
    "unseen_changes",
    "what_next",
]
