"""A profile as a notebook shows it. Styles are inline and colours translucent, so that it suits any theme."""

from html import escape

from extractor.records import Profile
from extractor.write.display import NO_NAME, Bar, Timeline, caption, headline, joined, timeline, top_coauthors, totals
from extractor.write.output import one_line

MOST_BARS = 10
_COLOURS = {"job": "#3b82f6", "degree": "#10a37f"}
_FRAME = (
    "max-width:720px;padding:14px 18px;border:1px solid #8885;border-radius:10px;font:13px/1.5 system-ui,sans-serif"
)
_ROW = "display:grid;grid-template-columns:minmax(0,5fr) minmax(0,3fr) 6.5em;gap:14px;align-items:center"
_CLIPPED = "overflow:hidden;text-overflow:ellipsis;white-space:nowrap"


def _line(text: str, style: str = "") -> str:
    return f'<div style="{style}">{escape(one_line(text))}</div>' if text else ""


def _row(bar: Bar) -> str:
    title, detail, when = caption(bar.entry)
    shape = (
        f"position:absolute;top:-4px;left:calc({bar.left}% - 4px);width:calc({bar.width}% + 9px);height:9px;"
        f"border-radius:5px;background:{_COLOURS[bar.kind]}"
    )
    track = f'<div style="position:relative;height:1px;background:#8884"><div style="{shape}"></div></div>'
    label, dates = _line(joined(title, detail), _CLIPPED), _line(when, f"opacity:.7;{_CLIPPED}")
    return f'<div style="{_ROW}">{label}{track}{dates}</div>'


def _timeline(chart: Timeline) -> str:
    if not chart.bars:
        return ""
    rows = "".join(map(_row, chart.bars[:MOST_BARS]))
    more = f"and {len(chart.bars) - MOST_BARS} earlier" if len(chart.bars) > MOST_BARS else ""
    ticks = "".join(
        _line(str(year), f"position:absolute;left:{left}%;transform:translateX(-50%)") for year, left in chart.ticks
    )
    axis = f'<div>{more}</div><div style="position:relative;height:1.5em;font-size:11px">{ticks}</div>'
    return f'<div style="margin-top:10px">{rows}<div style="{_ROW};opacity:.7">{axis}</div></div>'


def draw_card(profile: Profile) -> str:
    person = profile.person
    coauthors = [f"{each.name} ({len(each.publications)})" for each in top_coauthors(profile, 4)]
    parts = [
        _line(person.name or NO_NAME, "font-size:18px;font-weight:600"),
        _line(headline(profile)),
        _line(joined(*person.emails[:2], person.orcid, by=" · "), "opacity:.7"),
        _timeline(timeline(profile)),
        _line(joined(*totals(profile), by=" · "), "margin-top:8px"),
        _line(joined(*coauthors, by="; ") and f"Most often with {joined(*coauthors, by='; ')}", "opacity:.7"),
    ]
    # The classes keep MathJax from typesetting a page's dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_FRAME}">{"".join(parts)}</div>'
