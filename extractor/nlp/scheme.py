"""What the network says of a page: the kinds of mention, their traits, and which may be linked."""

# Each layer is tagged on its own, so a page may be labelled for some layers only.
LAYERS = {
    "person": ("name", "name_part", "alias"),
    "career": ("role", "degree", "field", "organization", "unit", "place", "advisor", "thesis"),
    "papers": ("title", "authors", "venue", "year", "year_heading"),
    "imprint": ("editors", "publisher", "volume", "issue", "pages"),
}
# The dates of jobs and degrees are found by the grammar, and only linked by the network.
DATE = "date"
CAREER_KINDS = (*LAYERS["career"], DATE)
PAPER_KINDS = (*LAYERS["papers"], *LAYERS["imprint"])
KINDS = (*CAREER_KINDS, *PAPER_KINDS, *LAYERS["person"])
KIND = {kind: number for number, kind in enumerate(KINDS)}

# A statement is built around an anchor. These are the kinds of piece that each may hold,
# with how many to try before it and after it, and within how many tokens.
_ANY_DISTANCE = 10**9
_CIRCUMSTANCES = {DATE: (2, 4, 70), "unit": (2, 3, 50), "place": (1, 2, 45), "advisor": (2, 6, 90)}
REACH: dict[str, dict[str, tuple[int, int, int]]] = {
    "role": {"organization": (3, 6, 500), **_CIRCUMSTANCES},
    "degree": {"organization": (3, 4, 300), "field": (2, 3, 40), "thesis": (1, 1, 90), **_CIRCUMSTANCES},
    "organization": {
        DATE: (2, 2, 40),
        "unit": (1, 2, 30),
        "place": (0, 1, 20),
        "advisor": (0, 3, 40),
        "field": (1, 1, 20),
    },
    "title": {
        "authors": (2, 2, 100),
        "venue": (1, 2, _ANY_DISTANCE),
        "year": (1, 2, _ANY_DISTANCE),
        "year_heading": (1, 0, _ANY_DISTANCE),
        "editors": (1, 1, 120),
        "publisher": (0, 1, 150),
        **dict.fromkeys(("volume", "issue", "pages"), (1, 1, 120)),
    },
}

# Said of each anchor of a career.
TRAITS = (
    "current",
    "marginal",  # careful readers would differ on whether it counts
    "lone_job",  # an organization that makes a statement with no role
    "lone_degree",
    "doctorate",
    "master",
    "bachelor",
    "other",
)
LINK_OUTPUTS = ("linked", "as_start", "as_end")
WHOSE = ("owner", "unnamed", "none")
