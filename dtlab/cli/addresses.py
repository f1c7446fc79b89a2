"""Where the server listens and where visitors find it, worked out without touching the network."""

import ipaddress
import os
import socket

import psutil

from dtcore.notes import InputError, Note

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8501, 8601)


def free_port(host: str, wanted: int | None) -> int:
    """The port that was asked for, or the first free one of Streamlit's usual ports."""
    cause = ""
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
                # As the server will: reuse a port that was just closed. On Windows the flag means more.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
                probe.bind((host, port))
        except OSError as error:
            cause = str(error)
            continue
        # Windows and macOS let us bind beside a program on loopback, which our own browser would then reach.
        if not is_listening(LOOPBACK, port):
            return port
        cause = f"another program has port {port} on {LOOPBACK}"
    raise InputError(Note("cannot_listen", "Cannot listen on {host}: {cause}", host=host, cause=cause))


def is_listening(host: str, port: int) -> bool:
    try:
        with socket.create_connection((host, port), timeout=0.25):  # Windows is slow to refuse.
            return True
    except OSError:
        return False


def room_addresses(host: str) -> list[str]:
    """The addresses at which other machines reach a server on `host`, the likeliest first."""
    if host not in {EVERYWHERE, "::"}:
        return [] if host in {"localhost", "::1"} or host.startswith("127.") else [host]
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    # Containers and virtual machines tend to take 172.x, and the .1 of their own small network.
    ranked = sorted(found, key=lambda address: (address.packed[-1] == 1, address.packed[0] == 172))
    return [str(address) for address in ranked if not (address.is_loopback or address.is_link_local)]


def url_of(host: str, port: int, prefix: str = "") -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/{prefix}".rstrip("/") + "/"
