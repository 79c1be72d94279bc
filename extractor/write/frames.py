"""One table as a pandas data frame."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from extractor.errors import MissingExtraError
from extractor.people import merge_profiles
from extractor.people.given import each_profile, with_telling_id, with_unique_ids
from extractor.records import Profile
from extractor.write.formats import check_table
from extractor.write.tables import TABLE_OF

if TYPE_CHECKING:
    import pandas as pd

# The types that can hold a missing value, so that a year never turns into 2019.0.
_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}


def to_pandas(profiles: Profile | Iterable[Profile], table: str, *, merge: bool = True) -> pd.DataFrame:
    """One table of one profile or many. Its columns and their types are the same even when it has no rows.

    The tables are people, pages, affiliations, degrees, publications, authors, coauthors, awards and activities.
    A person's pages are merged, unless `merge` is False.
    """
    check_table(table)
    try:
        import pandas as pd
    except ImportError as error:
        raise MissingExtraError("to_pandas needs pandas: pip install pandas") from error
    layout = TABLE_OF[table]
    records = merge_profiles(profiles) if merge else with_unique_ids(map(with_telling_id, each_profile(profiles)))
    rows = [row for profile in records for row in layout.rows(profile)]
    frame = pd.DataFrame(rows, columns=list(layout.columns), dtype=object)
    return frame.astype({name: _DTYPES[kind] for name, kind in layout.columns.items()})
