"""Finding out that an outage is over, and doing what it held up."""

from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection, transaction
from evennia.server.models import ServerConfig
from evennia.utils import logger

from maple_shade.world.kernel import bodies, outage, schedule, storing
from maple_shade.world.kernel.storage_faults import Trouble, trouble_behind

_TRIAL_KEY = "maple_shade_trial_write"
_TRIAL_BYTES = 256 * 1024
"""More than a command writes, so that the last few free blocks do not pass for a recovery."""

_dialler = ThreadPoolExecutor(1)
_dialling: Future[None] | None = None


def attempt() -> None:
    """Called each second. Unless there is an outage, it does nothing."""
    if not outage.current:
        return
    outage.announce()
    try:
        if _is_reachable():
            if connection.vendor == "postgresql":
                _try_postgres(was_locked=outage.current.trouble is Trouble.LOCKED)
            else:
                _try_writing()
            _make_up_for_it()
    except Exception as error:
        if not trouble_behind(error):
            # The database works, so a mistake here must not keep the clock stopped.
            logger.log_trace("Recovering from an outage")
            outage.end()


def _is_reachable() -> bool:
    """A server that is down can take seconds to say so, so a thread asks first."""
    global _dialling
    trouble = outage.current and outage.current.trouble
    if trouble is Trouble.UNREACHABLE:
        _dialling = _dialling or _dialler.submit(_dial)
        if not _dialling.done():
            return False
        dialled, _dialling = _dialling, None
        dialled.result()
    if trouble in (Trouble.UNREACHABLE, Trouble.READ_ONLY) and not connection.in_atomic_block:
        # A connection stays broken, or read-only, after the cause has gone.
        connection.close()
        connection.connect()
    return True


def _dial() -> None:
    connection.ensure_connection()
    connection.close()


def _try_writing() -> None:
    # Two commits, since SQLite never writes pages that one transaction both fills and frees.
    trial = ServerConfig.objects.filter(db_key=_TRIAL_KEY)
    with transaction.atomic():
        trial.delete()
        ServerConfig.objects.bulk_create(
            [ServerConfig(db_key=_TRIAL_KEY, db_value=bytes(_TRIAL_BYTES))]
        )
    trial.delete()


def _try_postgres(*, was_locked: bool) -> None:
    tables = connection.introspection.django_table_names(only_existing=True)
    names = ", ".join(map(connection.ops.quote_name, tables))
    config = connection.ops.quote_name(ServerConfig._meta.db_table)
    with transaction.atomic(), connection.cursor() as cursor:
        if was_locked:
            # Any one table or row may be locked. A backup's lock does not conflict with this, but
            # autovacuum's does, and must not be blamed after some other fault.
            cursor.execute(f"LOCK {names} IN EXCLUSIVE MODE NOWAIT")
        # The server makes the filler, or it would copy each failed try into its log.
        cursor.execute(
            f"INSERT INTO {config} (db_key, db_value) "
            "SELECT %s, string_agg(md5(random()::text), '') FROM generate_series(1, %s / 32)",
            [_TRIAL_KEY, _TRIAL_BYTES],
        )
        cursor.execute(f"DELETE FROM {config} WHERE db_key = %s", [_TRIAL_KEY])


def _make_up_for_it() -> None:
    storing.reread_stale()
    schedule.handle_due()
    owed, outage.owed[:] = list(outage.owed), []
    for work in owed:
        storing.see_through(work)
    bodies.reconcile()
    if not outage.owed:
        outage.end()
