"""How the Portal starts a new Server at a reload, when Evennia's launcher has not told it."""

from typing import Any


def start_plugin_services(portal: Any) -> None:
    # Its own guess leaves this out, and the Server would log to twistd.log as well.
    portal.server_twistd_cmd.append("--logger=evennia.utils.logger.GetServerLogObserver")
