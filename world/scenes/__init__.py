"""Scenes: who is in them, and their logs."""

from django.db.models.signals import post_migrate

from maple_shade.world import rolls
from maple_shade.world.kernel import hooks
from maple_shade.world.scenes import access, joining, logs, members, running, search, slow
from maple_shade.world.scenes.access import SceneReader
from maple_shade.world.scenes.running import stopped

__all__ = ["SceneReader", "register", "stopped"]


def register() -> None:
    hooks.made_public.add(logs.record)
    hooks.logged_in.add(members.note_arrival)
    hooks.logged_out.add(members.note_logout)
    hooks.greeting.add(slow.greeting)
    hooks.waiting.add(slow.errands)
    hooks.moved.add(members.note_move)
    hooks.retiring.add(joining.note_retiring)
    hooks.room_deleted.add(running.room_deleted)
    rolls.read_elsewhere.add(access.has_in_a_log)
    post_migrate.connect(search.install)
