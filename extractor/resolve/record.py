"""An annotated `Doc` to its record."""

from collections.abc import Callable

from spacy.tokens import Doc

from extractor.document import Document
from extractor.fields.activities import find_activities
from extractor.fields.awards import find_awards
from extractor.fields.career import CareerReader
from extractor.fields.person import find_person
from extractor.fields.person.name import Name, find_name
from extractor.fields.publications import paper_statements, unread_citations
from extractor.fields.source_kind import source_kind
from extractor.nlp.annotation import Annotation, annotation_of
from extractor.nlp.page import Page, page_of
from extractor.records import PageWarning, Profile, WarningCode
from extractor.resolve.complete import as_sections
from extractor.resolve.confidence import WORTH_A_WARNING, Finding, Weights, add_findings, gather
from extractor.resolve.statements import merge_repeats
from extractor.sites.declared import add_declared

_OWNERLESS, _SURELY_UNNAMED = 0.6, 0.95
_LONGEST_TITLE, _TOP_OF_PAGE = 200, 1000  # characters


def _nothing(code: WarningCode, message: str) -> Profile:
    return Profile(warnings=[PageWarning(code=code, message=message)])


def findings_of(page: Page, annotation: Annotation) -> list[Finding]:
    return gather([*CareerReader(page, annotation).statements(), *paper_statements(page, annotation)])


def _name_in_title(document: Document, annotated: Callable[[Document], Doc]) -> Name | None:
    """The title is read as if it were the page's first line."""
    title = (document.title or "")[:_LONGEST_TITLE]
    if not title:
        return None
    text = f"{title}\n\n{document.text[:_TOP_OF_PAGE]}"
    doc = annotated(Document(text, text, title=title))
    name = find_name(page_of(doc), annotation_of(doc))
    return name._replace(place=None) if name and name.place and name.place.end <= len(title) else None


def _warn_of_unread(profile: Profile, page: Page, findings: list[Finding]) -> None:
    read = sorted(span for finding in findings if finding.entry.confidence > WORTH_A_WARNING for span in finding.spans)
    message = "This looks like a publication, but no title could be read from it."
    for span in unread_citations(page, read):
        evidence = [page.document.evidence(*span)]
        profile.warnings.append(PageWarning(code=WarningCode.UNPARSED_ENTRY, message=message, evidence=evidence))


def read_doc(doc: Doc, weights: Weights, annotated: Callable[[Document], Doc]) -> Profile:
    page, annotation = page_of(doc), annotation_of(doc)
    document = page.document
    if not len(page.tokens) and not document.metadata.people:
        return _nothing(WarningCode.EMPTY_TEXT, "The page has no text.")
    ownerless = _nothing(WarningCode.NO_OWNER, "No single owner of the page was found, so nothing was taken from it.")
    if annotation.whose["none"] > _OWNERLESS:
        return ownerless
    profile, findings = Profile(), findings_of(page, annotation)
    name = find_name(page, annotation)
    if not name or name.is_part:
        name = _name_in_title(document, annotated) or name
    profile.person = find_person(page, name)
    taken = sorted(add_findings(profile, findings, weights))
    add_declared(profile, document)
    if not (profile.person.name or taken or annotation.whose["unnamed"] > _SURELY_UNNAMED):
        return ownerless
    if not profile.person.name:
        profile.warnings.append(PageWarning(code=WarningCode.UNNAMED_OWNER, message="The owner's name was not found."))
    if document.metadata.papers:
        merge_repeats(profile)
    _warn_of_unread(profile, page, findings)
    profile.awards = find_awards(document, page.regions, taken)
    profile.activities = find_activities(document, page.regions, taken)
    profile.sections = as_sections(document, page.regions)
    profile.source.kind = source_kind(document, page.regions)
    return profile
