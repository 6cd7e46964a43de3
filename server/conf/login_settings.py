"""Settings for accounts and their logins."""

AUTH_USERNAME_VALIDATORS = [
    {"NAME": "maple_shade.typeclasses.accounts.NameValidator"},
    {"NAME": "evennia.server.validators.EvenniaUsernameAvailabilityValidator"},
]
