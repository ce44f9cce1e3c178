"""Ask a machine-learning profile why the model is slow. `load` opens one, and docs/python.md is the manual."""

from opscope._core import Error
from opscope._core import version as __version__
from opscope._figure import Figure
from opscope._profile import Profile, diff, load, load_all
from opscope._table import Table

__all__ = ["Error", "Figure", "Profile", "Table", "__version__", "diff", "load", "load_all"]
