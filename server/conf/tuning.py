"""Settings that make Evennia faster. Each is optional; docs/speed.md says what each does."""

from django.conf import global_settings as _django

COMMAND_PARSER = "maple_shade.server.tuning.command_index.parse"
SERVER_SERVICES_PLUGIN_MODULES = [
    "maple_shade.server.tuning.merged_cmdsets",
    "maple_shade.server.tuning.shared_names",
    "maple_shade.server.tuning.shared_locks",
    "maple_shade.server.tuning.prepared_lookups",
    "maple_shade.server.connections.plain_lines",
    "maple_shade.server.tuning.garbage",
]

CMDSET_UNLOGGEDIN = "maple_shade.server.connections.logging_in.LoginCmdSet"
# In place of Django's first hasher: the same algorithm, iterations and stored form.
PASSWORD_HASHERS = ["maple_shade.server.tuning.hashing.AheadHasher", *_django.PASSWORD_HASHERS[1:]]
