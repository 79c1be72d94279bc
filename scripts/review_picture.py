"""Take the README's picture of the review page. Needs playwright, and chromium on PATH."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from extractor import extract_file, write_profiles

ROOT = Path(__file__).parent.parent
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=ROOT / "fixtures/pages")
    parser.add_argument("--open", default="Mira Okafor", help="the person to show")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/review.png")
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("chromium is not on PATH")

    profiles = [extract_file(page) for page in sorted(arguments.pages.iterdir())]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        review = Path(folder, "review.html")
        write_profiles(profiles, review)
        tab = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page(
            viewport={"width": 1360, "height": 1040},
            device_scale_factor=1.25,
            color_scheme="dark" if arguments.dark else "light",
        )
        tab.goto(review.as_uri())
        tab.locator("#list .row", has_text=arguments.open).first.click()
        tab.locator("button.stage.affiliations").first.click()
        tab.keyboard.press("c")
        tab.screenshot(path=arguments.output)


if __name__ == "__main__":
    main()
