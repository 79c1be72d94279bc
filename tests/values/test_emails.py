import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values.emails import find_emails


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Write to Mira@CS.example.edu.", "mira@cs.example.edu"),
        ("mira AT cs DOT example DOT edu", "mira@cs.example.edu"),
        ("mira dot okafor at example dot ac dot uk News", "mira.okafor@example.ac.uk"),
        ("mira [at] example [dot] org", "mira@example.org"),
        ("mira(at)example(dot)org", "mira@example.org"),
        ("mira < at > cs < dot > example < dot > ca Research", "mira@cs.example.ca"),
        ('mira "at" example.edu', "mira@example.edu"),
        ("mira _at_ example.edu", "mira@example.edu"),
        ("mira-at-example-dot-edu", "mira@example.edu"),
        ("mira (at example dot edu)", "mira@example.edu"),
        ("{mira} at {example} dot {edu}", "mira@example.edu"),
        ("mira @ example . edu", "mira@example.edu"),
        ("mira#example.edu.cn", "mira@example.edu.cn"),
        ("mira arroba example punto es", "mira@example.es"),
        ("mira.NOSPAM@example.org", "mira@example.org"),
        ("Email: ude.elpmaxe@arim", "mira@example.edu"),
        ("firstname@example.edu", "mira@example.edu"),
        ("{first}.{last} at example.edu", "mira.okafor@example.edu"),
        ("[First Name].[Last Name]@example.edu", "mira.okafor@example.edu"),
        ("My last name at example.ca", "okafor@example.ca"),
        ("first initial + last name @example.edu", "mokafor@example.edu"),
        ("prénom.nom@example.fr", "mira.okafor@example.fr"),
        ("x@example.edu, where x = mokafor", "mokafor@example.edu"),
        ("(555) 010-4148mira@example.eduWebsites", "mira@example.edu"),
        ("我的邮箱是mira@example.edu.cn。", "mira@example.edu.cn"),
    ],
)
def test_an_address_is_decoded(text, address):
    assert [email.address for email in find_emails(text, "Mira", "Okafor")] == [address]


@pytest.mark.parametrize(
    "text",
    [
        "Researcher @ Northfield",
        "Intern @Example.com",
        "Mastodon: @mira@example.org",
        "Meet at 10.30",
        "quantum dot lasers at work",
        "See the code at www.example.org",
        "firstname@example.edu",
    ],
)
def test_no_address(text):
    assert [email for email in find_emails(text) if not email.doubtful] == []


def test_a_sentence_that_may_be_an_address_is_doubtful():
    (email,) = find_emails("available at example.org")
    assert email.doubtful


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(["a", "mira", " at ", "@", ".", " dot ", "edu", "[", "]", " ", "first", "ude"])))
def test_spans_lie_in_order_within_the_text(pieces):
    text = "".join(pieces)
    edges = [edge for email in find_emails(text, "Mira", "Okafor") for edge in (email.start, email.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Email mira.<lastname>@cs.example.edu", "mira.okafor@cs.example.edu"),
        ("m.{LastName}@example.ac.uk", "m.okafor@example.ac.uk"),
        ("mira _ okafor at example.edu", "mira_okafor@example.edu"),
        ("mira@example.quebec", "mira@example.quebec"),
    ],
)
def test_no_part_of_an_address_is_lost(text, address):
    assert [email.address for email in find_emails(text, "Mira", "Okafor")] == [address]
