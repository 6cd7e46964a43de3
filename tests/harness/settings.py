"""Settings for the tests that run in pytest's own process."""

from maple_shade.server.conf.tooling import *  # noqa: F403

TEST_ENVIRONMENT = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
