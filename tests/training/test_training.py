"""A tiny model, trained on invented pages."""

import itertools
import random

import numpy as np
import pytest
import torch

from extractor.nlp.model import Model, fingerprint, load_model
from extractor.nlp.network import Network
from extractor.nlp.operations import NumPyOperations
from extractor.pipeline import build_profile
from extractor.read.text import read_text
from training.augment import Outline, Swapper, reformed
from training.examples import batch_of, example_of
from training.fit import Settings, fit
from training.labels import inline_page
from training.mentions import completed
from training.operations import Multiplying, Normalizing, Remembering, TorchOperations

TINY = Settings(("convolution1", "memory", "lines"), 32, 60_000, batch=400, learning_rate=0.01, half_precision=False)
PEOPLE = ["Mira Okafor", "Jon Berg", "Ines Vidal", "Paul Tarn"]
PLACES = ["Tarn College", "Lakeside University", "Northfield University", "Harbor Institute"]


def page_about(name, employer, school, year):
    lines = [
        f"{{n:{name}}}\n",
        f"I am a {{r1*:Lecturer}} at {{o1:{employer}}}.",
        f"I took my {{g2D:PhD}} at {{o2:{school}}} in {{e2:{year}}}.\n",
        "Publications",
        f"{{au1:{name} and Li Wu}}. {{ti1:Frost on cold mirrors}}. {{ve1:Quiet Letters}}, {{yr1:2020}}.",
    ]
    return completed(inline_page(name, "\n".join(lines)))


def pages(dice):
    while True:
        yield page_about(dice.choice(PEOPLE), *dice.sample(PLACES, 2), dice.randint(1990, 2020))


@pytest.fixture(scope="module")
def weights():
    return fit(pages, TINY, seed=0)


def test_a_tiny_model_learns_and_loads(weights, tmp_path):
    card = {"layers": TINY.layers, "width": TINY.width, "features": fingerprint()}
    Model(weights, card | {"confidence": load_model().card["confidence"]}).save(tmp_path / "tiny.npz")
    text = page_about("Mira Berg", "Harbor College", "Tarn University", 1985).document.text
    profile = build_profile(read_text(text), load_model(tmp_path / "tiny.npz"))
    assert (profile.person.name, profile.affiliations[0].organization) == ("Mira Berg", "Harbor College")
    assert [(degree.organization, degree.dates.end) for degree in profile.degrees] == [("Tarn University", "1985")]
    assert [(paper.title, paper.year) for paper in profile.publications] == [("Frost on cold mirrors", 2020)]


def test_a_seed_gives_the_same_weights_with_several_jobs():
    short = Settings(TINY.layers, 16, 2000, jobs=2, batch=200, half_precision=False)
    first, again, other = (fit(pages, short, seed)["head.career"] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_numpy_and_pytorch_agree_on_the_shipped_weights():
    model, dice = load_model(), random.Random(0)
    batch = batch_of([example_of(page, dice) for page in itertools.islice(pages(dice), 3)], 1)
    in_torch = TorchOperations(0, dice)
    in_torch.weights = {name: torch.from_numpy(weight) for name, weight in model.weights.items()}

    def outputs(operations):
        network = Network(operations, model.card["layers"], model.card["width"])
        state = network.encode(batch.features, batch.opens)
        mentions = network.mentions(state, batch.candidates)
        whose = network.whose(state, batch.features["gap_before"], 3)
        return (
            network.tags("career", state, 33),
            whose,
            network.traits(mentions, 8),
            *network.links(mentions, batch.candidates, 3),
        )

    for ours, theirs in zip(outputs(NumPyOperations(model.weights)), outputs(in_torch), strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=2e-3)


@pytest.mark.parametrize(
    ("function", "shapes"),
    [
        (lambda gates, values: Remembering.apply(gates, values, np.arange(7) % 4 == 0), [(7, 4), (7, 4)]),
        (Normalizing.apply, [(3, 4)]),
        (Multiplying.apply, [(3, 4), (4, 2), (2,)]),
    ],
)
@pytest.mark.filterwarnings("ignore:Input #")
def test_slopes_that_are_written_out_are_right(function, shapes):
    torch.manual_seed(0)
    assert torch.autograd.gradcheck(
        function, [torch.randn(shape, requires_grad=True) for shape in shapes], eps=1e-2, atol=5e-3
    )


@pytest.mark.parametrize("seed", range(30))
def test_tags_stay_on_their_words_in_every_variation(seed):
    dice, page = random.Random(seed), page_about("Mira Okafor", "Tarn College", "Harbor Institute", 2010)
    swapper = Swapper({"en": {"organization": ["University of Lakeside"]}}, (["Ines"], ["Vidal"]))
    varied = reformed(swapper.swapped(Outline(page).shortened(dice.choice((120, 999)), dice), "en", 0.5, dice), dice)
    found = {(tag.kind, " ".join(varied.document.text[tag.start : tag.end].split())) for tag in varied.tags}
    allowed = {(tag.kind, page.document.text[tag.start : tag.end]) for tag in page.tags}
    allowed |= {("organization", "University of Lakeside"), ("name", "Ines Vidal"), ("authors", "Ines Vidal and Li Wu")}
    assert found
    assert found <= allowed
