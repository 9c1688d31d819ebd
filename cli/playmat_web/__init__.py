"""Tables on a network: the server that holds them, and a client that sits at one."""

from typing import TYPE_CHECKING

from playmat.extensions import on_first_use

__all__ = ["Client", "FirstTable", "Links", "serve"]

if TYPE_CHECKING:
    from playmat_web.client import Client
    from playmat_web.server import Links, serve
    from playmat_web.tables import FirstTable
else:
    __getattr__ = on_first_use(__name__, client="Client", tables="FirstTable", server="Links serve")
