"""Where a host's settings have named it since release 0.1.0."""

from maple_shade.server.tuning.command_index import parse

__all__ = ["parse"]
