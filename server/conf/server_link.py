"""Where a host's settings have named it since release 0.1.0."""

from maple_shade.server.tuning.server_link import at_server_start, at_server_stop

__all__ = ["at_server_start", "at_server_stop"]
