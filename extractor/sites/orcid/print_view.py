"""The print view, whose entries are a title and `Label: value` lines, read into the same cards."""

import re

from extractor.sites.orcid.cards import DATE, Card, Identifier
from extractor.sites.orcid.layout import Part
from extractor.sites.orcid.wording import Wording

_LABELLED = re.compile(r"(.{1,60}?) ?[:：]+ ?(.*)")
_CODE = re.compile(r"(?:(?P<relation>.+?):? )?(?P<type>[a-z][a-z0-9_-]+)")
_VALUE_AND_LINK = re.compile(r"(?P<value>.*?) ?(?:\((?P<link>https?://\S+)\))?")
_SURE_LABELS = ("address", "start", "end", "date", "role")


def is_print_view(parts: list[Part], wording: Wording) -> bool:
    lines = [line.text for part in parts if part.count is not None for line in part.lines]
    labels = [wording.meaning("label", found[1]) for text in lines if (found := _LABELLED.fullmatch(text))]
    return any(label in _SURE_LABELS for label in labels) and not any(
        wording.says("source", text.partition(":")[0]) for text in lines
    )


def read_printed_cards(part: Part, wording: Wording) -> list[Card]:
    entries: list[tuple[Card, dict[str, str]]] = []
    for line in part.lines:
        found = _LABELLED.fullmatch(line.text) if entries else None
        if found and (label := wording.meaning("label", found[1])) and label not in entries[-1][1]:
            entries[-1][1][label] = found[2]
        elif found and (identifier := _identifier(found[1], found[2], wording)):
            entries[-1][0].identifiers.append(identifier)
        else:
            entries.append((Card([line], line.end), {}))
        entries[-1][0].end = line.end
    for card, fields in entries:
        _fill(card, fields, part.kind, wording)
    return [card for card, _ in entries]


def _identifier(label: str, text: str, wording: Wording) -> Identifier | None:
    code, value = _CODE.fullmatch(label), _VALUE_AND_LINK.fullmatch(text[:600])
    if not code or not value or value["value"].count(" ") > 2:
        return None
    relations = [key for key in ("part_of", "related") if wording.says(key, code["relation"] or "")]
    if code["relation"] and not relations:
        return None
    return Identifier(code["type"], value["value"] or value["link"] or "", relations[0] if relations else "self")


def _fill(card: Card, fields: dict[str, str], kind: str, wording: Wording) -> None:
    """Words the fields as the record page would. That page shows any start without an end as "to present"."""
    start, end, date = (re.fullmatch(DATE, fields.get(key, "")) for key in ("start", "end", "date"))
    card.dates = f"{start[0]} to {end[0] if end else 'present'}" if start else end[0] if end else ""
    card.url = fields.get("url")
    title = card.head[0]
    if kind == "works":
        card.group, card.type = "work", wording.meaning("work", fields.get("type", ""))
        card.dates = date[0] if date else ""
        card.head += [title._replace(text=fields["journal"])] if "journal" in fields else []
    elif kind in ("funding", "resources"):
        card.group, card.funder = "funding", fields.get("organization")
    else:
        card.group, card.type = "post", wording.meaning("post", fields.get("type", ""))
        if card.type == "distinction" and start and not end:
            card.dates = start[0]
        card.printed = {key: fields[key] for key in ("address", "role", "department") if key in fields}
