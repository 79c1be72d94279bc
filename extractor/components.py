"""Our stages as spaCy components, for `nlp.add_pipe`. See docs/python.md."""

from collections.abc import Callable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from extractor.errors import UsageError
from extractor.nlp.annotation import SPANS
from extractor.nlp.model import SHIPPED, load_model
from extractor.nlp.page import PAGE, make_doc, page_of
from extractor.nlp.tagger import tag
from extractor.pipeline import build_profile
from extractor.read.text import read_text
from extractor.records import Profile

Component = Callable[[Doc], Doc]

_RECORD = "profile_record"  # kept as JSON, so that the Doc can be saved or sent to another process


def _profile(doc: Doc) -> Profile | None:
    return Profile.model_validate_json(doc.user_data[_RECORD]) if _RECORD in doc.user_data else None


Doc.set_extension("profile", getter=_profile, force=True)


@Language.factory("profile_tagger", default_config={"model": None}, assigns=["doc.spans", "doc.cats"], retokenizes=True)
def make_tagger(nlp: Language, name: str, model: str | None) -> Component:
    """Gives a new Doc, of the page's tidy text in our tokens, with the mentions in `doc.spans["profile"]`."""
    network = load_model(Path(model or SHIPPED)).network

    def tagger(given: Doc) -> Doc:
        doc = make_doc(given.vocab, read_text(given.text))
        tag(doc, network)
        return doc

    return tagger


@Language.factory("profile_builder", default_config={"model": None}, requires=["doc.spans"], assigns=["doc._.profile"])
def make_builder(nlp: Language, name: str, model: str | None) -> Component:
    """Reads the spans that are in the Doc now, and sets `doc._.profile`."""
    loaded = load_model(Path(model or SHIPPED))

    def builder(doc: Doc) -> Doc:
        if SPANS not in doc.spans or PAGE not in doc.user_data:
            raise UsageError("profile_builder needs profile_tagger before it in the pipeline")
        doc.user_data[_RECORD] = build_profile(page_of(doc).document, loaded, doc).model_dump_json()
        del doc.user_data[PAGE]
        return doc

    return builder
