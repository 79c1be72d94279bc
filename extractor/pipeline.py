"""The stages, in order."""

import hashlib

from extractor.document import Document, Region
from extractor.fields.activities import find_activities
from extractor.fields.awards import find_awards
from extractor.fields.career.entries import find_career
from extractor.fields.person import find_person, is_ownerless
from extractor.fields.publications import find_publications
from extractor.fields.source_kind import source_kind
from extractor.records import PageWarning, Person, Profile, SectionKind, WarningCode
from extractor.resolve.complete import as_sections, complete
from extractor.resolve.statements import merge_repeats
from extractor.segment.sections import find_sections
from extractor.sites.declared import add_declared
from extractor.sites.orcid import read_orcid
from extractor.tag.career import tag_career
from extractor.tag.tokens import tokenize
from extractor.values.language import detect_language
from extractor.version import __version__


def _nothing(code: WarningCode, message: str) -> Profile:
    return Profile(warnings=[PageWarning(code=code, message=message)])


def _read_free_text(document: Document) -> Profile:
    if not document.text.strip():
        return _nothing(WarningCode.EMPTY_TEXT, "The page has no text.")
    regions = find_sections(document)
    tokens = tokenize(document, regions)
    publications, paper_spans, warnings = find_publications(document, tokens, regions)
    person = find_person(document, regions, publications)
    career = find_career(document, tokens, tag_career(tokens, person.name, paper_spans), person)
    if is_ownerless(document, regions, person) or not (person.name or career.spans or publications):
        return _nothing(WarningCode.NO_OWNER, "No single owner of the page was found, so nothing was taken from it.")
    if not person.name:
        warnings.append(PageWarning(code=WarningCode.UNNAMED_OWNER, message="The owner's name was not found."))
    taken = sorted(paper_spans + career.spans)
    profile = Profile(
        person=person,
        affiliations=career.affiliations,
        degrees=career.degrees,
        publications=publications,
        awards=find_awards(document, regions, taken),
        activities=find_activities(document, regions, taken),
        sections=as_sections(document, regions),
        warnings=warnings + career.warnings,
    )
    profile.source.kind = source_kind(document, regions)
    return profile


def _read_biography(prose: Document) -> Profile:
    tokens = tokenize(prose, [Region(SectionKind.BIOGRAPHY, 0, 0, len(prose.text))])
    career = find_career(prose, tokens, tag_career(tokens, prose.title), Person(name=prose.title))
    return Profile(affiliations=career.affiliations, degrees=career.degrees)


def build_profile(document: Document) -> Profile:
    if profile := read_orcid(document, _read_biography):
        merge_repeats(profile)
    else:
        profile = _read_free_text(document)
        add_declared(profile, document)
    profile.source.url = profile.source.url or document.url
    profile.source.retrieved = document.retrieved
    profile.text = document.original
    profile.source.language = profile.source.language or detect_language(document.text)
    profile.source.sha256 = hashlib.sha256(document.original.encode("utf-8", "surrogatepass")).hexdigest()
    profile.source.extractor_version = __version__
    complete(profile)
    return profile
