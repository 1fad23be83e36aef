"""Users' tables: CSV, TSV, Excel, JSON Lines, Parquet, plain lines of text, and `-` for standard input.

`Table` reads the columns that a command needs, and `out` writes results.
"""

from lexwalk.service.tables.columns import pair_columns, text_column
from lexwalk.service.tables.formats import DETECT, Column, TableOptions
from lexwalk.service.tables.table import Batch, Table

__all__ = ["DETECT", "Batch", "Column", "Table", "TableOptions", "pair_columns", "text_column"]
