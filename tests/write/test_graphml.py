import networkx as nx
import pytest

from extractor.people.network import MOST_AUTHORS

ROOMS = {"title": "Cold atoms in warm rooms", "year": 2020}
WIRES = {"title": "Thin wires in thick fog", "year": 2021}


@pytest.fixture
def network(written):
    """The people's names, and the weight of each pair of names."""

    def read(*profiles):
        graph = nx.parse_graphml(written(profiles, "graphml"))
        name = nx.get_node_attributes(graph, "label")
        weights = {" + ".join(sorted((name[a], name[b]))): weight for a, b, weight in graph.edges(data="weight")}
        return sorted(name.values()), weights

    return read


def test_one_page_with_its_implied_owner(varga, network, written):
    _, weights = network(varga)
    assert weights == {"Inés Varga + Jon Berg": 2, "Inés Varga + Li Wen": 1, "Jon Berg + Li Wen": 1}
    assert nx.parse_graphml(written(varga, "graphml")).nodes["n0"] == {
        "label": "Inés Varga",
        "papers": 2,
        "is_owner": True,
        "source_id": "pages/varga.txt",
        "employer": "Université de Valmont",
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"title": "Cold Atoms in Warm Rooms."}),
        ({"doi": "10.1/A"}, {"doi": "10.1/a", "title": "Another title", "year": 2019}),
        ({"doi": "10.1/a"}, {}),
        ({}, {"year": None}),
        ({}, {"authors": ["Inés Varga"]}),
        ({"authors": []}, {"authors": []}),
        ({"title": "Editorial"}, {"title": "Editorial"}),
    ],
)
def test_a_paper_on_two_pages_counts_once(page_of, network, first, second):
    varga = page_of("Inés Varga", ROOMS | {"authors": ["I. Varga", "J. Berg"]} | first)
    berg = page_of("Jon Berg", ROOMS | {"authors": ["Varga, I.", "Berg, J."]} | second)
    assert network(varga, berg) == network(berg, varga) == (["Inés Varga", "Jon Berg"], {"Inés Varga + Jon Berg": 1})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ROOMS, WIRES),
        (ROOMS, ROOMS | {"year": 2005}),
        (ROOMS | {"doi": "10.1/a"}, ROOMS | {"doi": "10.1/b"}),
        ({"title": "Editorial", "year": 2020}, {"title": "Editorial", "year": 2020}),
    ],
)
def test_a_name_alone_joins_nobody(page_of, network, first, second):
    names, _ = network(
        page_of("Inés Varga", first | {"authors": ["Wei Wang"]}),
        page_of("Jon Berg", second | {"authors": ["Wei Wang"]}),
    )
    assert names == ["Inés Varga", "Jon Berg", "Wei Wang", "Wei Wang"]


def test_owners_are_joined_by_orcid_or_email_and_not_by_name(page_of, network):
    def count(**proof):
        return len(network(page_of("Wei Wang", ROOMS, **proof), page_of("Wei Wang", WIRES, **proof))[0])

    assert (count(), count(orcid="0000-0002-1825-0097"), count(emails=["ww@example.edu"])) == (2, 1, 1)
    office = {"emails": ["office@example.edu"]}
    assert len(network(page_of("Wei Wang", **office), page_of("Jon Berg", **office))[0]) == 2


def test_an_initial_does_not_join_two_people(page_of, network):
    names, _ = network(
        page_of("Inés Varga", ROOMS | {"authors": ["J. Berg"]}, WIRES | {"authors": ["J. Berg"]}),
        page_of("Jon Berg", ROOMS | {"authors": ["I. Varga"]}),
        page_of("Julia Berg", WIRES | {"authors": ["I. Varga"]}),
    )
    assert names == ["Inés Varga", "Jon Berg", "Julia Berg"]


def test_a_consortium_is_linked_to_the_owner_alone(page_of, network):
    authors = [f"Ada {a}{b}{c}son" for a in "BDFGH" for b in "aeiou" for c in "klmnr"]
    assert len(authors) > MOST_AUTHORS
    _, weights = network(page_of("Inés Varga", ROOMS | {"authors": authors}))
    assert len(weights) == len(authors)


def test_markup_in_a_name_stays_text(hostile, network):
    names, _ = network(hostile)
    assert "<script>window.ran=1</script>" in names[0]


def test_edges_have_their_first_and_last_years(page_of, written):
    papers = [each | {"authors": ["I. Varga", "Jon Berg"]} for each in (WIRES, ROOMS, {"title": "Undated"})]
    profile = page_of("Inés Varga", *papers, {"title": "No year at all", "authors": ["I. Varga", "Li Wen"]})
    edges = [data for *_, data in nx.parse_graphml(written(profile, "graphml")).edges(data=True)]
    assert edges == [{"weight": 3, "first_year": 2020, "last_year": 2021}, {"weight": 1}]
