"""Settings for the tests that run in pytest's own process."""

import os

from maple_shade.server.conf.database_settings import postgres
from maple_shade.server.conf.tooling import *  # noqa: F403

TEST_ENVIRONMENT = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if _server := os.environ.get("MAPLE_TEST_POSTGRES"):
    DATABASES = {"default": {**postgres(_server), "TEST": {"NAME": f"maple_test_{os.getpid()}"}}}
