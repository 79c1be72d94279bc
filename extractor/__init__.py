"""Turn the text of a researcher's homepage, ORCID record or CV into a structured record."""

from importlib import import_module
from typing import TYPE_CHECKING

from extractor.version import __version__ as __version__

if TYPE_CHECKING:
    from extractor.api import extract_many
    from extractor.errors import (
        ExtractorError,
        Failure,
        InputError,
        LimitError,
        MissingExtraError,
        OutputError,
        UsageError,
    )
    from extractor.page import extract, extract_file
    from extractor.people import merge_profiles
    from extractor.read.saved import read_profiles
    from extractor.records import (
        Activity,
        ActivityKind,
        Affiliation,
        Author,
        Award,
        Coauthor,
        Corrected,
        Correction,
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
        Quote,
        Rank,
        Review,
        Section,
        SectionKind,
        Source,
        SourceKind,
        WarningCode,
    )
    from extractor.resolve.corrections import Corrections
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
    "Corrected",
    "Correction",
    "Corrections",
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
    "Quote",
    "Rank",
    "Registry",
    "Review",
    "Section",
    "SectionKind",
    "Source",
    "SourceKind",
    "UsageError",
    "WarningCode",
    "extract",
    "extract_file",
    "extract_many",
    "merge_profiles",
    "read_profiles",
    "to_pandas",
    "write_profiles",
]

# The module that defines each function and class, where it is not `errors` or `records`.
_HOMES = {
    "Corrections": "resolve.corrections",
    "extract": "page",
    "extract_file": "page",
    "extract_many": "api",
    "Failure": "errors",
    "merge_profiles": "people",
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
        if home != "errors":
            import_module(f"{__name__}.records").Profile._repr_html_ = _draw_card
        return globals()[name]

    def _draw_card(profile: "Profile") -> str:
        """How a notebook shows a record. It is attached here, since the record knows nothing of formats."""
        return import_module(f"{__name__}.write.card").draw_card(profile)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
