"""Requests, boards, mail, and finding or avoiding people."""

from maple_shade.world.community import arrival, errands, factions, following, overheard, requests
from maple_shade.world.community.chat import channel_name, muting
from maple_shade.world.community.groups import own_groups
from maple_shade.world.community.ignoring import hearers, listening
from maple_shade.world.community.requests import APPROVAL, close_open, open_request, requests_of
from maple_shade.world.kernel import hooks

__all__ = [
    "APPROVAL",
    "channel_name",
    "close_open",
    "hearers",
    "listening",
    "muting",
    "open_request",
    "own_groups",
    "register",
    "requests_of",
]


def register() -> None:
    hooks.waiting.add(errands.open_requests)
    hooks.waiting.add(errands.unread_words)
    hooks.greeting.add(lambda actor: arrival.waiting_for(actor.sheet))
    hooks.moved.add(lambda sheet, _: following.part(sheet))
    hooks.logged_out.add(following.part)
    hooks.retiring.add(following.part)
    hooks.retiring.add(factions.leave_all)
    hooks.reloading.add(overheard.hand_over)
    hooks.started.add(overheard.take_over)
    hooks.retiring.add(requests.disown)
    hooks.retiring.add(requests.withdraw_all)
