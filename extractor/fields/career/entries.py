"""Affiliations and degrees of a page, each with the chance that it is right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

import numpy as np

from extractor.document import Document, Span
from extractor.fields.career.contest import Linker
from extractor.fields.career.mentions import ALONE_JOB, CURRENT, MARGINAL, find_mentions
from extractor.fields.career.pairs import describe_pairs
from extractor.fields.career.statements import Statement, tie, unit_by_spelling
from extractor.records import Affiliation, Degree, DegreeLevel, Evidence, PageWarning, Person, WarningCode
from extractor.resolve.career import CareerFact, merge_statements
from extractor.tag.career import CareerTags
from extractor.tag.network import Floats
from extractor.tag.tokens import Tokens
from extractor.tag.trees import trees
from extractor.values.names import same_person
from extractor.values.wording import key_words, same_organization

# Under the first an entry is left out, since a wrong fact is worse than a missing one; over the second, with a warning.
LEAST_CONFIDENCE, _WORTH_A_WARNING = 0.42, 0.15
_MOST_ADVISORS, _NEIGHBOURS = 8, 10


@dataclass
class Career:
    affiliations: list[Affiliation] = field(default_factory=list)
    degrees: list[Degree] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    warnings: list[PageWarning] = field(default_factory=list)


def find_facts(tokens: Tokens, tags: CareerTags, emails: Sequence[str], linker: Linker) -> list[CareerFact]:
    mentions = find_mentions(tokens, tags)
    pairs, features = describe_pairs(tokens, mentions, emails)
    return merge_statements(tie(mentions, pairs, linker.chances(pairs, features)))


def _weight(statement: Statement) -> float:
    return statement.head.chance * (statement.link + 0.01)


def describe_facts(tokens: Tokens, facts: Sequence[CareerFact]) -> Floats:
    """A row of features for each fact, for the model of confidence."""

    def employer(fact: CareerFact) -> tuple[bool, tuple[str, ...]]:
        return fact.is_degree, key_words("".join(fact.organizations[:1]))

    employers, levels = Counter(map(employer, facts)), Counter(fact.level for fact in facts)
    current = Counter(employer(fact) for fact in facts if fact.dates.ongoing)
    rows = []
    for number, fact in enumerate(facts):
        best = max(fact.statements, key=_weight)
        head, organization = best.head, best.organization or best.head
        alike = [
            other
            for other in facts[max(0, number - _NEIGHBOURS) : number + _NEIGHBOURS]
            if other is not fact
            and other.organizations
            and same_organization(other.organizations[0], organization.text)
        ]
        rows.append(
            [
                fact.is_degree,
                [None, *DegreeLevel].index(fact.level),
                levels[fact.level],
                len(facts),
                len(fact.statements),
                sum(map(_weight, fact.statements)),
                employers[employer(fact)],
                current[employer(fact)],
                sum(other.is_degree for other in alike),
                sum(bool(other.title) and not other.is_degree for other in alike),
                sum(other.statements[0].head is head for other in facts[max(0, number - 4) : number + 5]),
                min(head.sharpness, organization.sharpness) * _weight(best),
                *map(bool, (fact.title, fact.organizations, fact.dates.start, fact.dates.end, fact.dates.ongoing)),
                *(bool(fact.value(kind)) for kind in ("unit", "field", "place", "advisor")),
                _weight(best),
                best.link,
                *head.notes[[CURRENT, MARGINAL, ALONE_JOB]],
                *(number for m in (head, organization) for number in (m.chance, m.sharpness, m.stop - m.first)),
                organization.first - head.first,
                tokens.column("cue")[head.stop - 1],
                tokens.column("cue")[organization.first : organization.stop].max(),
                tokens.column("pair_before")[organization.stop - 1],
                tokens.column("pair_after")[organization.stop - 1],
                tokens.column("pair_before")[organization.first],
                *tokens.column("shape")[[head.first - 1, organization.first - 1, organization.stop % len(tokens)]],
                tokens.column("section")[head.first],
                head.first,
            ]
        )
    return np.array(rows, dtype=np.float32)


def _same_advisor(one: str, other: str) -> bool:
    """Of one degree's few advisors, two that differ by a slip of the keys are one."""
    return same_person(one, other) or (len(one) > 9 and SequenceMatcher(None, one[:60], other[:60]).ratio() > 0.9)


def _advisors(fact: CareerFact) -> list[str]:
    names: list[str] = []
    for statement in fact.statements:
        for mention in sorted(statement.pieces["advisor"], key=lambda mention: mention.first):
            if len(names) < _MOST_ADVISORS and not any(_same_advisor(mention.text, name) for name in names):
                names.append(mention.text)
    return names


def _evidence(document: Document, fact: CareerFact) -> list[Evidence]:
    spans = {statement.span for statement in fact.statements}
    placed = [statement for statement in fact.statements if statement.organization]
    if placed and placed[0].organization and all(statement.is_implied for statement in placed):
        spans.add(placed[0].organization.span)
    return [document.evidence(*span) for span in sorted(spans)]


def as_entry(document: Document, fact: CareerFact, confidence: float) -> Affiliation | Degree:
    placed = [statement for statement in fact.statements if statement.organization]
    surest = max(
        placed,
        key=lambda s: (
            s.organization.sharpness * s.link + 0.1 * min(3, len(key_words(s.organization.text)))
            if s.organization
            else 0
        ),
        default=None,
    )
    entry = (
        Degree(level=fact.level, name=fact.title, field=fact.value("field"), thesis=fact.value("thesis"))
        if fact.is_degree
        else Affiliation(role=fact.title)
    )
    entry.organization = surest.organization.text if surest and surest.organization else None
    entry.unit, entry.location, entry.advisors = fact.value("unit"), fact.value("place"), _advisors(fact)
    entry.unit = entry.unit or next(filter(None, (unit_by_spelling(document.text, s) for s in placed)), None)
    entry.dates, entry.confidence, entry.evidence = fact.dates, round(confidence, 3), _evidence(document, fact)
    return entry


def _doubt(fact: CareerFact, confidence: float) -> str | None:
    if fact.is_degree and fact.level is None:
        return "Studies were left out, because the page does not say for which degree."
    if not fact.is_degree and not fact.organizations and not (fact.title and fact.dates.ongoing):
        return "A position was left out, because no employer was found for it."
    if confidence < LEAST_CONFIDENCE:
        return f"What may be a {'degree' if fact.is_degree else 'position'} was left out as too uncertain."
    return None


def collect(document: Document, facts: Sequence[CareerFact], confidences: Sequence[float]) -> Career:
    career = Career()
    for fact, confidence in zip(facts, confidences, strict=True):
        if doubt := _doubt(fact, confidence):
            if max(statement.head.chance for statement in fact.statements) > 0.7 or confidence > _WORTH_A_WARNING:
                career.warnings.append(
                    PageWarning(code=WarningCode.UNPARSED_ENTRY, message=doubt, evidence=_evidence(document, fact))
                )
            continue
        entry = as_entry(document, fact, confidence)
        career.degrees.append(entry) if isinstance(entry, Degree) else career.affiliations.append(entry)
        if fact.is_disputed:
            message = "The page gives this degree different dates; the entry has the first."
            career.warnings.append(
                PageWarning(code=WarningCode.CONTRADICTION, message=message, evidence=entry.evidence)
            )
        career.spans += [statement.span for statement in fact.statements]
    return career


def find_career(document: Document, tokens: Tokens, tags: CareerTags, person: Person) -> Career:
    facts = find_facts(tokens, tags, person.emails, Linker(trees("career_pairs"), trees("career_contest")))
    return collect(document, facts, trees("career_confidence").chances(describe_facts(tokens, facts)).tolist())
