"""Listening on a port, and running the service there."""

import errno
import ipaddress
import re
import socket
import sys
from contextlib import suppress

import psutil
import uvicorn

from istanbul.errors import IstanbulError
from istanbul.service.app import application
from istanbul.service.calls import Service

# Interfaces of containers, virtual machines and tunnels, which a phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")
# Windows gives them names of several words: "VMware Network Adapter VMnet8", "vEthernet (WSL)".
_VIRTUAL_WORDS = re.compile(
    r"virtual|vmware|vmnet|hyper-v|wsl|host-only|parallels|vpn|tailscale|zerotier|wireguard|hamachi"
    r"|nordlynx|loopback|bluetooth|\btap|^(lxc|lxd|podman|cni|zt|vnic|ppp|ipsec)|\* ?[0-9]+$"
)
# VirtualBox's own network and Windows's hotspot, whose adapters may be called just "Ethernet 2".
_VIRTUAL_NETWORKS = ("192.168.56.", "192.168.137.")


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.create_server(address[:2], family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise IstanbulError(f"port {port} is in use; choose another with --port") from None
        reason = "that is not an address of this computer"
        if number == errno.EACCES:
            reason = "that port needs special rights"
        raise IstanbulError(f"cannot listen on '{host}', port {port}: {reason}") from None
    # Connections inherit this. Without it, a small event can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address_of(listener: socket.socket) -> str:
    """The URL to give to a browser. For 'all interfaces' it is the likeliest home network."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _home_address(listener.family) or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _home_address(family: socket.AddressFamily) -> str | None:
    up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    candidates = [
        (
            _is_virtual(name),
            each.address.startswith(_VIRTUAL_NETWORKS),
            not each.address.startswith("192.168."),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == family
        if not (ip := ipaddress.ip_address(each.address)).is_loopback and not ip.is_link_local
    ]
    return min(candidates)[-1] if candidates else None


def _is_virtual(interface: str) -> bool:
    name = interface.lower()
    return name.startswith(_VIRTUAL) or _VIRTUAL_WORDS.search(name) is not None


class Server(uvicorn.Server):
    def __init__(self, service: Service) -> None:
        self._service = service
        config = uvicorn.Config(
            application(service),
            ws="none",
            log_level="warning",
            # A careless client might put a token in a URL.
            access_log=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        self._service.tables.close()
        await super().shutdown(sockets)


def run(service: Service, listener: socket.socket) -> None:
    """Serve until Ctrl+C."""
    if sys.platform != "win32":
        import resource

        # Each follower is an open file, and macOS starts a process with only 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    with suppress(KeyboardInterrupt):
        Server(service).run([listener])
