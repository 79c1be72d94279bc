"""The review page, in real browsers: Chromium, and Firefox over WebDriver BiDi."""

import shutil
from importlib.metadata import version

import pytest

from extractor import write_profiles

PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIREFOX_OFFLINE = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False}
PATIENCE = 90_000  # milliseconds; only a failing test waits so long


@pytest.fixture(scope="module", params=PROGRAMS)
def tab(request):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE / 4)
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if not program:
        pytest.skip(f"{request.param} is not on PATH")
    if request.param == "firefox" and tuple(map(int, version("playwright").split(".")[:2])) >= (1, 64):
        pytest.skip("this playwright needs commands that Firefox ESR lacks; the test extra has one that does not")
    with sync_playwright() as playwright:
        if request.param == "chromium":
            browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        else:
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=FIREFOX_OFFLINE
            )
        tab = browser.new_page()
        tab.set_default_timeout(PATIENCE)
        yield tab
        browser.close()


@pytest.fixture
def review(tab, tmp_path):
    """Opens profiles. Every test also checks that the page raised no error and asked for nothing but itself."""
    events = []

    def record(event):
        events.append(getattr(event, "url", event))

    def show(profiles, address="", *, name="review.html", width=1280, **options):
        write_profiles(profiles, tmp_path / name, **options)
        tab.set_viewport_size({"width": width, "height": 700})
        tab.goto("about:blank")
        tab.goto((tmp_path / name).as_uri() + address)
        return tab

    for kind in ("request", "pageerror", "console"):
        tab.on(kind, record)
    yield show
    for kind in ("request", "pageerror", "console"):
        tab.remove_listener(kind, record)
    assert [event for event in events if not str(event).startswith((tmp_path.as_uri(), "blob:", "about:"))] == []


@pytest.fixture
def someone(varga):
    """Another person, on a page of their own."""

    def build(name, employer="Northfield Observatory", school="Harbor Medical School", id=None):
        profile = varga.model_copy(deep=True)
        profile.source.id, profile.text = id or f"pages/{len(name)}/{name}.txt", f"{varga.text}{name} {id}"
        profile.person = profile.person.model_copy(update={"name": name, "given": None, "family": None})
        profile.affiliations, profile.degrees = profile.affiliations[1:], profile.degrees[:1]
        profile.affiliations[0].organization, profile.affiliations[0].institution = employer, None
        profile.degrees[0].organization = school
        profile.publications, profile.coauthors, profile.warnings = [], [], []
        return profile

    return build
