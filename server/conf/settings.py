"""Evennia's settings for Maple Shade. Import this with a data directory as the working one."""

from pathlib import Path

import evennia.settings_default as _stock
from evennia.settings_default import *  # noqa: F403

from maple_shade.server.conf.database_settings import database as _database
from maple_shade.server.conf.launch import LOOPBACK as _LOOPBACK
from maple_shade.server.conf.launch import Launch
from maple_shade.server.conf.login_settings import *  # noqa: F403
from maple_shade.server.conf.web_settings import *  # noqa: F403
from maple_shade.server.tuning import garbage as _garbage
from maple_shade.server.tuning import quick_inflect as _quick_inflect

# Each process of a start spends less on its imports.
_garbage.collect_seldom()
_quick_inflect.load()

# Named again so that mypy, which cannot read Evennia's settings, knows of them.
GAME_DIR: str = _stock.GAME_DIR
DEFAULT_HOME: str = _stock.DEFAULT_HOME
START_LOCATION: str = _stock.START_LOCATION

_data = Path(GAME_DIR)
_launch = Launch.read(_data)

SERVERNAME = "Maple Shade"
GAME_SLOGAN = "A World of Darkness MUSH"
SECRET_KEY = (_data / "server" / "secret_key").read_text().strip()
IN_GAME_ERRORS = False
HELP_MORE_ENABLED = False
# No text is clickable: the session handler defuses that markup on the way out, in linear time.
HELP_CLICKABLE_TOPICS = MXP_OUTGOING_ONLY = False
# A client that agreed to it would obey <color> and &#91; in a pose, and swallow <OOC> and <name>.
MXP_ENABLED = False
# Long lines are refused elsewhere, with the reason.
MAX_CHAR_LIMIT = 0

MAPLE_HOUSE_RULES = _data / "house_rules.toml"
MAPLE_REHEARSAL = _launch.rehearsal
MAPLE_DAILY_BACKUPS = 14
MAPLE_FIGHTS_IN_FULL = False
MAPLE_GRACE_SECONDS = 600
MAPLE_WHO_AT_LOGIN = True
MAPLE_REPLAY_DAYS: float = 3
MAPLE_TLS_CERTIFICATE = ""
MAPLE_TLS_KEY = ""
MAPLE_HOLD_SECONDS: float = 300
MAPLE_REQUEST_CATEGORIES = ["plot", "rules", "sheet", "building", "bug"]
MAPLE_MSSP: dict[str, object] = {}

# A table of friends shares one address, signs up together and mistypes its passwords.
CREATION_THROTTLE_LIMIT: int | None = 12
LOGIN_THROTTLE_LIMIT: int | None = 30
# This one is for the whole game, and everyone reconnects at once after a restart.
MAX_CONNECTION_RATE = 20
MAX_COMMAND_RATE = 80

if MAPLE_REHEARSAL:
    CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = None
    # Evennia divides by these, so 0 cannot mean "off".
    MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 1_000_000

# Network

TELNET_PORTS = [_launch.port]
WEBSERVER_PORTS = [(_launch.web_port, _launch.inner_web_port)]
WEBSOCKET_CLIENT_PORT = _launch.websocket_port
SSL_PORTS = [_launch.port + 3]
SSH_PORTS = [_launch.port + 4]
AMP_HOST = _LOOPBACK
AMP_PORT = _launch.amp_port
TELNET_INTERFACES = [_launch.interface]
WEBSERVER_INTERFACES = [_launch.interface]
SSL_INTERFACES = [_launch.interface]
SSH_INTERFACES = [_launch.interface]
WEBSOCKET_CLIENT_INTERFACE = _launch.interface
TELNET_PROTOCOL_CLASS = "maple_shade.server.connections.portal_limits.LimitedTelnet"
WEBSOCKET_PROTOCOL_CLASS = "maple_shade.server.connections.portal_limits.LimitedWebSocket"
AMP_SERVER_PROTOCOL_CLASS = "maple_shade.server.connections.waiting_lines.HoldingAMP"

# Database

DATABASES = {"default": _database(_data)}
# Evennia's own would turn synchronous off again.
SQLITE3_PRAGMAS = ()
INSTALLED_APPS = [*_stock.INSTALLED_APPS, "maple_shade.world"]

# Typeclasses and commands

BASE_ACCOUNT_TYPECLASS = "maple_shade.typeclasses.accounts.MapleAccount"
BASE_CHARACTER_TYPECLASS = "maple_shade.typeclasses.characters.MapleCharacter"
BASE_EXIT_TYPECLASS = "maple_shade.typeclasses.exits.MapleExit"
BASE_OBJECT_TYPECLASS = "maple_shade.typeclasses.objects.MapleObject"
BASE_ROOM_TYPECLASS = "maple_shade.typeclasses.rooms.MapleRoom"
BASE_CHANNEL_TYPECLASS = "evennia.comms.comms.DefaultChannel"
BASE_GUEST_TYPECLASS = "evennia.accounts.accounts.DefaultGuest"
BASE_SCRIPT_TYPECLASS = "evennia.scripts.scripts.DefaultScript"
TYPECLASS_PATHS = ["maple_shade.typeclasses", *_stock.TYPECLASS_PATHS[1:]]

CMDSET_ACCOUNT = "maple_shade.commands.cmdsets.AccountCmdSet"
CMDSET_CHARACTER = "maple_shade.commands.cmdsets.CharacterCmdSet"
CMDSET_SESSION = "maple_shade.commands.cmdsets.SessionCmdSet"
CMDSET_PATHS = ["maple_shade.commands", *_stock.CMDSET_PATHS[1:]]
# If ours fail to load, Evennia's would bring back every command without its bounds.
CMDSET_FALLBACKS: dict[str, str] = {}
# As Evennia's, which would read a number of any length.
SEARCH_MULTIMATCH_REGEX = r"^(?P<name>.*?)-(?P<number>[0-9]{1,6})(?P<args>(?:\s(?s:.*))?)$"

# Hooks. Evennia's defaults name modules in the data directory, which holds no code.

AT_SERVER_STARTSTOP_MODULE = [
    "maple_shade.server.tuning.server_link",
    "maple_shade.server.connections.line_reports",
    "maple_shade.server.running.database_link",
    "maple_shade.server.connections.revival",
    "maple_shade.server.connections.login_watch",
    "maple_shade.server.running.startstop",
    "maple_shade.server.running.daily_backup",
    "maple_shade.server.running.kept_lines",
]
CONNECTION_SCREEN_MODULE = "maple_shade.server.connections.connection_screen"
LOCK_FUNC_MODULES = ["evennia.locks.lockfuncs", "maple_shade.server.conf.lockfuncs"]
FUNCPARSER_OUTGOING_MESSAGES_MODULES = ["evennia.utils.funcparser"]
FUNCPARSER_PROTOTYPE_PARSING_MODULES = ["evennia.prototypes.protfuncs"]
BASE_BATCHPROCESS_PATHS = _stock.BASE_BATCHPROCESS_PATHS[1:]
AT_INITIAL_SETUP_HOOK_MODULE = None
MSSP_META_MODULE = "maple_shade.server.conf.mssp"
WEB_PLUGINS_MODULE = "maple_shade.server.connections.web_proxy"
FILE_HELP_ENTRY_MODULES: list[str] = []
PORTAL_SERVICES_PLUGIN_MODULES = [
    "maple_shade.server.connections.telnet_tls",
    "maple_shade.server.connections.portal_limits",
    "maple_shade.server.running.restarting",
    "maple_shade.server.tuning.html_once",
]
PROTOTYPE_MODULES: list[str] = []

from maple_shade.server.conf.tuning import *  # noqa: E402, F403

# The tuned one, which also holds back prose.
COMMAND_PARSER = "maple_shade.server.connections.parsing.parse"
