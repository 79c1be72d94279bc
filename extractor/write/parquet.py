"""One table as Parquet, a row group at a time."""

from extractor.errors import MissingExtraError, UsageError
from extractor.records import Profile
from extractor.write.output import Writer, reporting
from extractor.write.tables import TABLE_OF, Cell

try:
    import pyarrow as pa  # type: ignore[import-untyped]
    import pyarrow.parquet as pq  # type: ignore[import-untyped]
except ImportError as error:
    raise MissingExtraError("Parquet needs pyarrow: pip install pyarrow") from error

ROWS_A_GROUP = 20_000
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


class ParquetWriter(Writer):
    def start(self) -> None:
        if self.output.is_text or self.output.is_terminal:
            raise UsageError("Parquet is binary: write it to a file, or to a stream opened in binary mode")
        self._table = TABLE_OF[self.options.table or "people"]
        self._schema = pa.schema([(name, _TYPES[kind]) for name, kind in self._table.columns.items()])
        self._rows: list[list[Cell]] = []
        with reporting(self.output.name):
            self._file = pq.ParquetWriter(self.output.stream, self._schema)

    def add(self, profile: Profile) -> None:
        self._rows += self._table.rows(profile)
        if len(self._rows) >= ROWS_A_GROUP:
            self._write_group()

    def close(self) -> None:
        with reporting(self.output.name), self._file:
            if self._rows:
                self._write_group()

    def _write_group(self) -> None:
        rows, self._rows = self._rows, []
        with reporting(self.output.name):
            self._file.write_table(pa.table([list(column) for column in zip(*rows, strict=True)], schema=self._schema))


WRITER = ParquetWriter
