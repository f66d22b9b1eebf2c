"""Keeping fetches to the public internet. A result's URL is a stranger's, and could point into a network."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from requests import PreparedRequest
from requests.adapters import HTTPAdapter

from lexweight.collect.transport import NoReply

_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        inner = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if inner:
            return is_public(str(inner))
        if ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


class PublicOnly(HTTPAdapter):
    """Connects to the very address that it checked, so that a second look-up cannot give another."""

    def build_connection_pool_key_attributes(
        self, request: PreparedRequest, verify: Any, cert: Any = None
    ) -> Any:
        place, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        name = place["host"]
        try:
            addresses = [
                str(found[4][0]) for found in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
            ]
        except socket.gaierror:
            raise NoReply("no connection") from None
        if not all(map(is_public, addresses)):
            raise NoReply("not a public address (see --allow-private)")
        request.headers["Host"] = urlsplit(request.url or "").netloc.rpartition("@")[2]
        certificate = {"server_hostname": name} if place["scheme"] == "https" else {}
        return {**place, "host": addresses[0]}, {**pool, **certificate}
