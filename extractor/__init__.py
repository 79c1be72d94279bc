"""Turn the text of a researcher's homepage, ORCID record or CV into a structured record."""

from importlib import import_module
from typing import TYPE_CHECKING

from extractor.version import __version__ as __version__

if TYPE_CHECKING:
    from extractor.api import extract, extract_file, extract_many
    from extractor.batch.task import Failure
    from extractor.errors import ExtractorError, InputError, LimitError, MissingExtraError, OutputError, UsageError
    from extractor.read.saved import read_profiles
    from extractor.records import (
        Activity,
        ActivityKind,
        Affiliation,
        Author,
        Award,
        Coauthor,
        DateRange,
        Degree,
        DegreeLevel,
        DoctorateKind,
        Evidence,
        Institution,
        Link,
        LinkKind,
        Page,
        PageWarning,
        Person,
        Position,
        PositionBasis,
        Profile,
        Publication,
        PublicationStatus,
        PublicationType,
        Qualifier,
        Rank,
        Section,
        SectionKind,
        Source,
        SourceKind,
        WarningCode,
    )
    from extractor.resolve.institutions import Registry
    from extractor.write import write_profiles
    from extractor.write.frames import to_pandas

__all__ = [
    "Activity",
    "ActivityKind",
    "Affiliation",
    "Author",
    "Award",
    "Coauthor",
    "DateRange",
    "Degree",
    "DegreeLevel",
    "DoctorateKind",
    "Evidence",
    "ExtractorError",
    "Failure",
    "InputError",
    "Institution",
    "LimitError",
    "Link",
    "LinkKind",
    "MissingExtraError",
    "OutputError",
    "Page",
    "PageWarning",
    "Person",
    "Position",
    "PositionBasis",
    "Profile",
    "Publication",
    "PublicationStatus",
    "PublicationType",
    "Qualifier",
    "Rank",
    "Registry",
    "Section",
    "SectionKind",
    "Source",
    "SourceKind",
    "UsageError",
    "WarningCode",
    "extract",
    "extract_file",
    "extract_many",
    "read_profiles",
    "to_pandas",
    "write_profiles",
]

# The module that defines each function and class, where it is not `errors` or `records`.
_HOMES = {
    "extract": "api",
    "extract_file": "api",
    "extract_many": "api",
    "Failure": "batch.task",
    "read_profiles": "read.saved",
    "Registry": "resolve.institutions",
    "write_profiles": "write",
    "to_pandas": "write.frames",
}

# Names are imported on first use, so that `import extractor` and `--help` are instant.
# Type checkers do not see this, so that they still catch a misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = _HOMES.get(name, "errors" if name.endswith("Error") else "records")
        globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
