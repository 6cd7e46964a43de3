"""Makes the Portal tell the site who each visitor is. Evennia's passes on what they claim."""

from typing import Any

from twisted.web.proxy import ReverseProxyResource
from twisted.web.resource import IResource, Resource
from twisted.web.server import Request

from maple_shade.web.addresses import visitor_address

_HEADER = "X-Forwarded-For"


class _Addressed(Resource):
    def __init__(self, proxy: ReverseProxyResource) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._proxy = proxy

    def getChild(self, path: bytes, request: Request) -> IResource:
        headers = request.requestHeaders
        # From the socket, since Evennia overwrites the transport's own record of its peer.
        transport: Any = request.channel.transport
        peer = transport.getHandle().getpeername()[0]
        address = visitor_address(peer, ",".join(headers.getRawHeaders(_HEADER, [])))
        for name, _ in list(headers.getAllRawHeaders()):
            # WSGI would take X_Forwarded_For for the same header.
            if b"_" in name:
                headers.removeHeader(name)
        headers.setRawHeaders(_HEADER, [address])
        if path == b"static":
            # Or a browser would keep an earlier version's web client for weeks.
            request.responseHeaders.setRawHeaders("Cache-Control", ["no-cache"])
        child: IResource = self._proxy.getChildWithDefault(path, request)  # type: ignore[no-untyped-call]
        return child


def at_webproxy_root_creation(proxy: ReverseProxyResource) -> Resource:
    return _Addressed(proxy)


def at_webserver_root_creation(root: Resource) -> Resource:
    """Evennia calls this too, in the Server."""
    return root
