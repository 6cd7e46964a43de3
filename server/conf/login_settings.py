"""Settings for accounts and their logins."""

import evennia.settings_default as _stock

AUTH_USERNAME_VALIDATORS = [
    {"NAME": "maple_shade.typeclasses.accounts.NameValidator"},
    {"NAME": "evennia.server.validators.EvenniaUsernameAvailabilityValidator"},
]
AUTH_PASSWORD_VALIDATORS = [
    *_stock.AUTH_PASSWORD_VALIDATORS,
    {"NAME": "maple_shade.world.accounts.passwords.TypableValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

SERVER_SESSION_HANDLER_CLASS = "maple_shade.server.connections.admission.AdmittingHandler"
SESSION_SYNC_ATTRS = (*_stock.SESSION_SYNC_ATTRS, "login_stamp")
