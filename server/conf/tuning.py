"""Settings that make Evennia faster. Each is optional; docs/speed.md says what each does."""

from django.conf import global_settings as _django

COMMAND_PARSER = "maple_shade.server.conf.command_index.parse"
SERVER_SERVICES_PLUGIN_MODULES = [
    "maple_shade.server.conf.merged_cmdsets",
    "maple_shade.server.conf.garbage",
]

CMDSET_UNLOGGEDIN = "maple_shade.server.conf.logging_in.LoginCmdSet"
# In place of Django's first hasher: the same algorithm, iterations and stored form.
PASSWORD_HASHERS = ["maple_shade.server.conf.hashing.AheadHasher", *_django.PASSWORD_HASHERS[1:]]
