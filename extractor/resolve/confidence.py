"""From a page's statements to its facts, each with the chance that it is right. Doubtful ones are left out."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from extractor.document import Span
from extractor.fields.statement import Statement
from extractor.records import Affiliation, Degree, PageWarning, Profile, Publication, WarningCode
from extractor.resolve.statements import merge_entries
from extractor.values.wording import key_words

# For each kind of entry, the weight of each sign in a logistic model.
Weights = Mapping[str, Mapping[str, float]]

# A wrong fact is worse than a missing one. Under the second, an entry is most likely none, and worth nobody's time.
LEAST_CONFIDENCE, WORTH_A_WARNING = 0.45, 0.25
_SURE_TITLE = 0.7
_OF_EMPLOYER = re.compile("organization|link|implied|place")  # in the names of signs
_NOUNS = {Affiliation: "position", Degree: "degree", Publication: "publication"}


@dataclass
class Finding:
    entry: Affiliation | Degree | Publication
    spans: list[Span]
    signs: dict[str, float]
    is_disputed: bool

    @property
    def kind(self) -> str:
        return _NOUNS[type(self.entry)]


def gather(statements: Sequence[Statement]) -> list[Finding]:
    """Each fact once, with the signs of its surest statement and of how it stands among the others."""
    findings = []
    for fact in merge_entries([statement.entry for statement in statements]):
        stated = [statements[source] for source in fact.sources]
        surest = max(
            stated,
            key=lambda one: (not one.signs.get("no_organization"), not one.signs.get("no_title"), one.entry.confidence),
        )
        signs = surest.signs | {
            "base": 1.0,
            "restated": min(sum(one.entry.confidence for one in stated if one is not surest), 2),
        }
        if len(stated) > 1 and not isinstance(fact.entry, Publication):
            fact.entry.organization = _best_spelling(stated)
        findings.append(Finding(fact.entry, [one.span for one in stated], signs, fact.is_disputed))
    _add_rivals([finding for finding in findings if not isinstance(finding.entry, Publication)])
    return findings


def _best_spelling(stated: Sequence[Statement]) -> str | None:
    """Of the organization: a sure one, and a name rather than its acronym."""
    entries = [one.entry for one in stated if not isinstance(one.entry, Publication) and one.entry.organization]
    best = max(
        entries, key=lambda one: one.confidence + 0.15 * min(len(key_words(one.organization or "")), 2), default=None
    )
    return best.organization if best else None


def _add_rivals(career: Sequence[Finding]) -> None:
    """A second doctorate, or a second vague job at one employer, is more often a misreading than the first."""

    def likenesses(finding: Finding) -> Iterator[tuple[str, object]]:
        entry = finding.entry
        assert not isinstance(entry, Publication)
        title = key_words(entry.role or "") if isinstance(entry, Affiliation) else entry.level
        yield "rival_at_same_place", (finding.kind, key_words(entry.organization or ""))
        yield "rival_with_same_title", (finding.kind, title)
        yield "rival_in_same_words", finding.spans[0]

    totals: Counter[tuple[str, object]] = Counter()
    for finding in career:
        totals.update(dict.fromkeys(likenesses(finding), round(100 * finding.entry.confidence)))
    for finding in career:
        for sign, key in likenesses(finding):
            rivals = min(totals[sign, key] / 100 - finding.entry.confidence, 1.0)
            finding.signs |= {sign: rivals, f"undated_{sign}": rivals * (not finding.signs["dated"])}


def confidence(finding: Finding, weights: Weights) -> float:
    own = weights[finding.kind]
    odds = sum(own[sign] * value for sign, value in finding.signs.items())
    return min(round(1 / (1 + math.exp(-odds)), 3), 0.99)


def add_findings(profile: Profile, findings: Sequence[Finding], weights: Weights) -> list[Span]:
    """Put the sure findings into the record, and warn of the others. Returns the text that the sure ones take up."""
    taken = []
    for finding in findings:
        entry = finding.entry
        entry.confidence = confidence(finding, weights)
        if entry.confidence < LEAST_CONFIDENCE:
            if entry.confidence > WORTH_A_WARNING:
                _warn(profile, finding, f"What may be a {finding.kind} was left out as too uncertain.")
            continue
        match entry:
            case Degree(level=None):
                _warn(profile, finding, "Studies were left out, because the page does not say for which degree.")
            case Degree():
                profile.degrees.append(entry)
            case Affiliation():
                profile.affiliations.append(entry)
            case Publication():
                profile.publications.append(entry)
        if finding.is_disputed:
            message = f"The page gives this {finding.kind} different dates; the entry has the first."
            _warn(profile, finding, message, WarningCode.CONTRADICTION)
        taken += finding.spans
    if not any(job.dates.ongoing for job in profile.affiliations):
        profile.affiliations += _surest_title(findings, weights)
    return taken


def _surest_title(findings: Sequence[Finding], weights: Weights) -> list[Affiliation]:
    """A current title can be sure though its employer is not. It may then become the position, with no employer."""
    titles = []
    for finding in findings:
        job = finding.entry
        if isinstance(job, Affiliation) and job.role and job.dates.ongoing:
            signs = finding.signs | {sign: 0.0 for sign in finding.signs if _OF_EMPLOYER.search(sign)}
            signs |= {"no_organization": 1.0, "weakest": signs["head_edges"]}
            chance = confidence(replace(finding, signs=signs), weights)
            if chance >= _SURE_TITLE:
                titles.append(job.model_copy(update={"organization": None, "location": None, "confidence": chance}))
    return sorted(titles, key=lambda job: -job.confidence)[:1]


def _warn(profile: Profile, finding: Finding, message: str, code: WarningCode = WarningCode.UNPARSED_ENTRY) -> None:
    profile.warnings.append(PageWarning(code=code, message=message, evidence=finding.entry.evidence))
