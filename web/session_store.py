"""Django's stored sessions, which nearly every page writes to, made to outlast a storage fault."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import Error, connection

from maple_shade.world.storage_faults import Trouble, trouble_behind


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        try:
            return super().load()
        except Error as error:
            if trouble_behind(error) is not Trouble.UNREACHABLE:
                raise
        # The Portal keeps one connection, which a restart of PostgreSQL has broken.
        connection.close()
        return super().load()

    def save(self, must_create: bool = False) -> None:
        """A page can be read without this. web/outage.py refuses a form that needed it."""
        try:
            super().save(must_create)
        except (Error, UpdateError) as error:
            if not (trouble_behind(error) or trouble_behind(error.__context__)):
                raise
