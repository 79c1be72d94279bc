"""A page made ready for the network, and the spaCy `Doc` that carries it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extractor.document import Document, Region
from extractor.nlp.features import Features, describe
from extractor.nlp.tokens import Ints, Tokens, tokenize
from extractor.records import SectionKind
from extractor.segment.sections import find_sections
from extractor.values.dates import FoundDate, find_dates
from extractor.values.emails import FoundEmail, find_emails

# An address such as "firstname@" can be read only once the owner is known.
UNKNOWN_NAME = "unknownowner"
_MOST_MAILBOXES, _MOST_WORDS = 3, 60_000

PAGE = "profile_page"  # the key in `doc.user_data`


@dataclass(frozen=True)
class Page:
    """All that rules find in a page, each part worked out when it is first asked for."""

    document: Document

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.document.text)

    @cached_property
    def regions(self) -> list[Region]:
        return find_sections(self.document)

    def region_at(self, offset: int) -> Region:
        return self.regions[max(bisect_right(self._region_starts, offset) - 1, 0)]

    def section_at(self, offset: int) -> SectionKind:
        return self.region_at(offset).kind

    @cached_property
    def _region_starts(self) -> list[int]:
        return [region.start for region in self.regions]

    @cached_property
    def dates(self) -> list[FoundDate]:
        return find_dates(self.document.text)

    @cached_property
    def emails(self) -> list[FoundEmail]:
        return find_emails(self.document.text, UNKNOWN_NAME, UNKNOWN_NAME)

    @cached_property
    def features(self) -> Features:
        addresses = [email.address for email in self.emails if UNKNOWN_NAME not in email.address]
        mailboxes = " ".join(address.partition("@")[0] for address in addresses[:_MOST_MAILBOXES])
        return describe(self.document, self.regions, self.tokens, self.dates, mailboxes)

    @cached_property
    def gaps(self) -> Ints:
        """The tokens that follow white space other than one blank; the text's end counts as a last token."""
        tokens = self.tokens
        before, after = np.append(0, tokens.ends), np.append(tokens.starts, len(tokens.text))
        sizes = after - before
        is_blank = (sizes == 1) & (np.append(tokens.points, 0)[before] == ord(" ")) & (before > 0)
        return np.flatnonzero((sizes > 0) & ~is_blank)

    @cached_property
    def doc_places(self) -> Ints:
        """Each token's index in the Doc, where such white space is a token too."""
        everyone = np.arange(len(self.tokens))
        return everyone + self.gaps.searchsorted(everyone, "right")


def make_doc(vocab: Vocab, document: Document) -> Doc:
    """A Doc of the document's tidy text."""
    page = Page(document)
    tokens, text = page.tokens, document.text
    before, after = np.append(0, tokens.ends), np.append(tokens.starts, len(text))
    blank_after = np.append(after[1:] > before[1:], False)
    blank_after[page.gaps - 1] = False
    words: list[str] = []
    done = 0
    for gap, start, end in zip(page.gaps.tolist(), before[page.gaps].tolist(), after[page.gaps].tolist(), strict=True):
        words += tokens.words[done:gap]
        words.append(text[start:end])
        done = gap
    words += tokens.words[done:]
    if ((tokens.points >= 0xD800) & (tokens.points < 0xE000)).any():  # spaCy stores UTF-8, which has no surrogates
        words = [word.encode("utf-8", "replace").decode() for word in words]
    doc = Doc(vocab, words, np.insert(blank_after[:-1], page.gaps, False).tolist())
    doc.user_data[PAGE] = page
    return doc


def page_of(doc: Doc) -> Page:
    page: Page = doc.user_data[PAGE]
    return page


@cache
def _vocab() -> Vocab:
    return Vocab()


def shared_vocab() -> Vocab:
    """spaCy remembers every word that it has seen, so a long run starts afresh now and then."""
    if len(_vocab().strings) > _MOST_WORDS:
        _vocab.cache_clear()
    return _vocab()
