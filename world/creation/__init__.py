"""From a blank sheet to an approved one."""

from maple_shade.world.creation.approval import request_closed, request_reopened
from maple_shade.world.creation.events import register
from maple_shade.world.creation.review import mark_read, unseen_changes

__all__ = ["mark_read", "register", "request_closed", "request_reopened", "unseen_changes"]
