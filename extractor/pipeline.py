"""One page's stages, in order."""

import hashlib
from functools import partial

from spacy.tokens import Doc

from extractor.deadline import check_time
from extractor.document import Document
from extractor.nlp.model import Model, load_model
from extractor.nlp.page import make_doc, shared_vocab
from extractor.nlp.tagger import tag
from extractor.records import Profile
from extractor.resolve.complete import complete
from extractor.resolve.record import read_doc
from extractor.resolve.statements import merge_repeats
from extractor.sites.orcid import read_orcid
from extractor.values.language import detect_language
from extractor.version import __version__


def annotated(document: Document, model: Model) -> Doc:
    doc = make_doc(shared_vocab(), document)
    tag(doc, model.network)
    check_time()
    return doc


def _read_free_text(document: Document, model: Model, doc: Doc | None = None) -> Profile:
    tagger = partial(annotated, model=model)
    return read_doc(tagger(document) if doc is None else doc, model.card["confidence"], tagger)


def build_profile(document: Document, model: Model | None = None, doc: Doc | None = None) -> Profile:
    """`doc` is the document's, where it has been annotated already."""
    model = model or load_model()
    if profile := read_orcid(document, partial(_read_free_text, model=model)):
        merge_repeats(profile)
    else:
        profile = _read_free_text(document, model, doc)
    check_time()
    source, profile.text = profile.source, document.original
    source.url, source.retrieved = source.url or document.url, document.retrieved
    source.language = source.language or detect_language(document.text)
    source.sha256 = hashlib.sha256(document.original.encode("utf-8", "surrogatepass")).hexdigest()
    source.extractor_version = __version__
    complete(profile)
    return profile
