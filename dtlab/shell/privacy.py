"""Two habits of the server that break the lab's promises, and that no option turns off."""

from starlette.formparsers import MultiPartParser
from streamlit import net_util


def stay_offline() -> None:
    """When a page of another origin connects, Streamlit looks up this machine's addresses to compare.

    It asks a public service for one and aims a socket at a public address for the other. With no answer
    it refuses the connection, which is what we want. Pages of our own origin never get that far.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def keep_uploads_in_memory() -> None:
    """Starlette would move an upload of over 1 MB to a temporary file. Streamlit already limits its size."""
    MultiPartParser.spool_max_size = 0
