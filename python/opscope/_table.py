from __future__ import annotations

from opscope import _core


class Table:
    """Rows for pyarrow, pandas, Polars or DuckDB, which all take it as it is, and as often as they like."""

    def __init__(self, rows: _core.Rows) -> None:
        self._rows = rows

    @property
    def columns(self) -> list[str]:
        """The names of its columns."""
        return _core.columns(self._rows)

    def __len__(self) -> int:
        return _core.count(self._rows)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A new stream of Arrow's C interface. The schema is always the table's own."""
        return _core.stream(self._rows)

    def __repr__(self) -> str:
        return f"<opscope.Table of {len(self):,} rows: {', '.join(self.columns)}>"
