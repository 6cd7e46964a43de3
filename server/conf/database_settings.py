"""Which database a data directory's game is in, as Django wants to be told."""

from pathlib import Path
from typing import Any

from maple_shade.rules.refusal import Refusal

_EXAMPLE = "postgresql://user:password@host/database"


def sqlite_file(data: Path) -> Path:
    return data / "server" / "evennia.db3"


def url_file(data: Path) -> Path:
    """The launcher keeps DATABASE_URL here, so that a shell without it finds the same game."""
    return data / "server" / "database_url"


def remembered_url(data: Path) -> str:
    return url_file(data).read_text().strip() if url_file(data).exists() else ""


def parameters(url: str) -> dict[str, str]:
    """libpq's connection parameters. No message quotes the URL, which may hold a password."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise Refusal(f"DATABASE_URL must look like {_EXAMPLE}. For SQLite, leave it unset.")
    try:
        from psycopg import ProgrammingError, conninfo
    except ImportError:
        raise Refusal(
            "PostgreSQL needs psycopg. Run `./run extra postgres`, or install Maple Shade with "
            "its postgres extra."
        ) from None
    try:
        found = conninfo.conninfo_to_dict(url)
    except ProgrammingError:
        raise Refusal("DATABASE_URL cannot be read. Percent-encode any odd characters.") from None
    if not found.get("dbname"):
        raise Refusal(f"DATABASE_URL names no database. It must look like {_EXAMPLE}.")
    return {"connect_timeout": "10"} | {name: str(value) for name, value in found.items()}


def database(data: Path) -> dict[str, Any]:
    if url := remembered_url(data):
        return postgres(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(sqlite_file(data)),
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgres(url: str) -> dict[str, Any]:
    options = parameters(url)
    named = {key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": options.pop("dbname"),
        **named,
        # A server that has dropped off the network is given up on, not waited for.
        "OPTIONS": {"tcp_user_timeout": "3000", "keepalives_idle": "2", "keepalives_interval": "1"}
        | options,
    }
