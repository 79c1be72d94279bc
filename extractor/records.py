"""The record: what one page says about its owner. Loading this module imports nothing of ours."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

SCHEMA_VERSION = 1

PartialDate = Annotated[str, Field(pattern=r"^\d{4}(-\d{2}(-\d{2})?)?$")]


class SourceKind(StrEnum):
    HOMEPAGE = "homepage"
    ORCID = "orcid"
    CV = "cv"
    OTHER = "other"


class LinkKind(StrEnum):
    HOMEPAGE = "homepage"
    CV = "cv"
    ORCID = "orcid"
    SCHOLAR = "scholar"
    DBLP = "dblp"
    GITHUB = "github"
    LINKEDIN = "linkedin"
    TWITTER = "twitter"
    RESEARCHGATE = "researchgate"
    OTHER = "other"


class Rank(StrEnum):
    PROFESSOR = "professor"
    ASSOCIATE_PROFESSOR = "associate_professor"
    ASSISTANT_PROFESSOR = "assistant_professor"
    LECTURER = "lecturer"
    POSTDOC = "postdoc"
    RESEARCHER = "researcher"
    ENGINEER = "engineer"
    LEADERSHIP = "leadership"
    ASSISTANT = "assistant"
    INTERN = "intern"
    OTHER = "other"


class Qualifier(StrEnum):
    VISITING = "visiting"
    ADJUNCT = "adjunct"
    EMERITUS = "emeritus"
    HONORARY = "honorary"


class PositionBasis(StrEnum):
    STATED = "stated"
    EMAIL = "email"
    URL = "url"


class DegreeLevel(StrEnum):
    DOCTORATE = "doctorate"
    MASTER = "master"
    BACHELOR = "bachelor"
    OTHER = "other"


class DoctorateKind(StrEnum):
    RESEARCH = "research"
    PROFESSIONAL = "professional"
    HONORARY = "honorary"


class PublicationType(StrEnum):
    """The types of the Citation Style Language that we tell apart."""

    JOURNAL_ARTICLE = "article-journal"
    CONFERENCE_PAPER = "paper-conference"
    PREPRINT = "article"
    BOOK = "book"
    CHAPTER = "chapter"
    THESIS = "thesis"
    REPORT = "report"
    PATENT = "patent"
    MANUSCRIPT = "manuscript"
    DATASET = "dataset"
    SOFTWARE = "software"
    DOCUMENT = "document"


class PublicationStatus(StrEnum):
    PUBLISHED = "published"
    ACCEPTED = "accepted"
    SUBMITTED = "submitted"
    PREPRINT = "preprint"
    IN_PROGRESS = "in_progress"


class ActivityKind(StrEnum):
    TEACHING = "teaching"
    SERVICE = "service"
    MEMBERSHIP = "membership"
    FUNDING = "funding"
    TALK = "talk"
    OTHER = "other"


class SectionKind(StrEnum):
    HEADER = "header"
    MENU = "menu"
    CONTACT = "contact"
    BIOGRAPHY = "biography"
    INTERESTS = "interests"
    EDUCATION = "education"
    EMPLOYMENT = "employment"
    PUBLICATIONS = "publications"
    AWARDS = "awards"
    TEACHING = "teaching"
    SERVICE = "service"
    MEMBERSHIPS = "memberships"
    FUNDING = "funding"
    TALKS = "talks"
    NEWS = "news"
    PEOPLE = "people"
    PROJECTS = "projects"
    FOOTER = "footer"
    OTHER = "other"


class WarningCode(StrEnum):
    EMPTY_TEXT = "empty_text"
    NO_OWNER = "no_owner"
    UNNAMED_OWNER = "unnamed_owner"
    UNPARSED_ENTRY = "unparsed_entry"
    CONTRADICTION = "contradiction"
    PARTIAL_LIST = "partial_list"
    UNFIT_CORRECTION = "unfit_correction"


class Corrected(StrEnum):
    """What a person did to a fact."""

    CONFIRMED = "confirmed"
    EDITED = "edited"
    ADDED = "added"


class Model(BaseModel):
    # Keys that a later release adds are kept, so that its records pass through this one whole.
    model_config = ConfigDict(extra="allow", json_schema_serialization_defaults_required=True)


class Evidence(Model):
    """A place in the page, in code points: `profile.text[start:end] == text`.

    In a merged record, `page` is the id of the page that the offsets count in.
    """

    start: int
    end: int
    text: str
    page: str | None = None


class DateRange(Model):
    """Dates at the page's own precision."""

    start: PartialDate | None = None
    end: PartialDate | None = None
    ongoing: bool = False


class Quote(Model):
    """Words of a page, where they stood, and their neighbours in the line if those were known."""

    words: str = Field(pattern=r"\S")
    at: int | None = None
    before: str | None = None
    after: str | None = None


class Correction(Model):
    """One thing that a person said about a page. `unfit` is the reason why it could not be applied."""

    action: Literal["confirm", "edit", "add", "reject", "same", "different"]
    of: Literal[
        "person", "affiliations", "degrees", "publications", "awards", "activities", "warnings", "coauthors", "pages"
    ]
    was: dict[str, str | bool | list[str] | None] = Field(default_factory=dict)
    values: dict[str, str | bool | list[str] | None] = Field(default_factory=dict)
    quotes: list[Quote] = Field(default_factory=list)
    shares_words: bool = False
    names: list[str] = Field(default_factory=list)
    pair: str | None = None
    unfit: str | None = None


class Review(Model):
    """A page as it was when a person checked it, and their corrections."""

    file: str
    owner: str | None = None
    url: str | None = None
    key: str | None = None
    sha256: str
    marks: str = ""
    corrections: list[Correction] = Field(default_factory=list)


class Source(Model):
    id: str = "-"
    key: str | None = None
    url: str | None = None
    retrieved: str | None = None
    kind: SourceKind = SourceKind.OTHER
    language: str | None = None
    sha256: str | None = None
    extractor_version: str | None = None
    menu: str | None = None
    review: Review | None = None


class Fact(Model):
    confidence: float = Field(default=0.0, ge=0, le=1)
    evidence: list[Evidence] = Field(default_factory=list)
    corrected: Corrected | None = None


class Entry(Fact):
    id: str = ""


class Link(Model):
    kind: LinkKind
    url: str


class Person(Fact):
    name: str | None = None
    given: str | None = None
    family: str | None = None
    aliases: list[str] = Field(default_factory=list)
    emails: list[str] = Field(default_factory=list)
    phones: list[str] = Field(default_factory=list)
    orcid: str | None = None
    links: list[Link] = Field(default_factory=list)
    interests: list[str] = Field(default_factory=list)


class Institution(Model):
    """An organization of the Research Organization Registry."""

    ror: str
    name: str
    country: str | None = None


class Affiliation(Entry):
    role: str | None = None
    organization: str | None = None
    unit: str | None = None
    location: str | None = None
    dates: DateRange = Field(default_factory=DateRange)
    advisors: list[str] = Field(default_factory=list)
    rank: Rank | None = None
    qualifiers: list[Qualifier] = Field(default_factory=list)
    is_main: bool = False
    institution: Institution | None = None


class Position(Fact):
    """The current main post. `basis` says how the employer is known, and is null where it is not."""

    role: str | None = None
    rank: Rank | None = None
    qualifiers: list[Qualifier] = Field(default_factory=list)
    organization: str | None = None
    unit: str | None = None
    location: str | None = None
    dates: DateRange = Field(default_factory=DateRange)
    institution: Institution | None = None
    basis: PositionBasis | None = None
    affiliation_id: str | None = None


class Degree(Entry):
    level: DegreeLevel | None = None
    kind: DoctorateKind | None = None
    name: str | None = None
    field: str | None = None
    organization: str | None = None
    unit: str | None = None
    location: str | None = None
    dates: DateRange = Field(default_factory=DateRange)
    advisors: list[str] = Field(default_factory=list)
    thesis: str | None = None
    institution: Institution | None = None


class Author(Model):
    name: str
    given: str | None = None
    family: str | None = None
    is_owner: bool = False
    coauthor_id: str | None = None


class Publication(Entry):
    title: str
    authors: list[Author] = Field(default_factory=list)
    authors_truncated: bool = False
    editors: list[str] = Field(default_factory=list)
    venue: str | None = None
    publisher: str | None = None
    year: int | None = None
    date: PartialDate | None = None
    type: PublicationType | None = None
    status: PublicationStatus | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    isbn: str | None = None
    issns: list[str] = Field(default_factory=list)
    url: str | None = None


class Coauthor(Model):
    id: str
    name: str
    variants: list[str] = Field(default_factory=list)
    publications: list[str] = Field(default_factory=list)


class Award(Entry):
    title: str
    organization: str | None = None
    dates: DateRange = Field(default_factory=DateRange)


class Activity(Entry):
    kind: ActivityKind
    title: str | None = None
    organization: str | None = None
    dates: DateRange = Field(default_factory=DateRange)


class Section(Model):
    kind: SectionKind
    heading: str | None = None
    start: int
    end: int


class Page(Source):
    """One of the pages of a merged record. `name` is the owner's, as this page gives it."""

    name: str | None = None
    sections: list[Section] = Field(default_factory=list)
    text: str | None = None


class PageWarning(Model):
    """In a merged record, `page` is the id of the page concerned, or null for a conflict between pages."""

    code: WarningCode
    message: str
    evidence: list[Evidence] = Field(default_factory=list)
    page: str | None = None


class Profile(Model):
    """Everything that one page says about its owner."""

    schema_version: int = SCHEMA_VERSION
    source: Source = Field(default_factory=Source)
    person: Person = Field(default_factory=Person)
    position: Position | None = None
    affiliations: list[Affiliation] = Field(default_factory=list)
    degrees: list[Degree] = Field(default_factory=list)
    publications: list[Publication] = Field(default_factory=list)
    coauthors: list[Coauthor] = Field(default_factory=list)
    awards: list[Award] = Field(default_factory=list)
    activities: list[Activity] = Field(default_factory=list)
    sections: list[Section] = Field(default_factory=list)
    warnings: list[PageWarning] = Field(default_factory=list)
    pages: list[Page] = Field(default_factory=list)
    text: str | None = None

    def __repr__(self) -> str:
        counts = " ".join(f"{key}={len(getattr(self, key))}" for key in ("affiliations", "degrees", "publications"))
        return f"<Profile {self.person.name!r} source={self.source.id!r} {counts}>"

    def __str__(self) -> str:
        return repr(self)
