"""Rules and documents in a SWI-Prolog of their own: the toplevel, and facts for other programs."""

from rapier.shell.facts import export
from rapier.shell.server import shell

__all__ = ["export", "shell"]
