"""XML to a tree, with no entity expanded and nothing fetched."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from extractor.errors import InputError, LimitError

_MAX_DEPTH = 200  # so that a reader may recurse


def parse_xml(data: bytes | str) -> Element:
    """Names lose their prefixes, which say nothing that a reader of one format needs: `w:p` is `p`."""
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _MAX_DEPTH:
            raise LimitError(f"the XML is nested more than {_MAX_DEPTH} elements deep")
        if attributes:
            attributes = {name[name.find(":") + 1 :]: value for name, value in attributes.items()}
        builder.start(tag[tag.find(":") + 1 :], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag[tag.find(":") + 1 :])

    def refuse(*_: object) -> None:
        raise InputError("the XML has a document type declaration, which is not read")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise InputError(f"the XML is damaged or cut off ({error})") from None
    return builder.close()


def number(written: str | None, default: int = 0) -> int:
    """An attribute's whole number."""
    return int(written) if written and written.isdecimal() and len(written) < 10 else default
