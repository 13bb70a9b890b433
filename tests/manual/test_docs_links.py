"""Every link of the manual leads somewhere, and every page can be reached."""

import re
from pathlib import Path

import pytest

from manual_pages import PAGES, ROOT, prose_of


def links(page):
    """The file and the anchor of each, but for those to other sites."""
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    targets = re.findall(r"\]\((?!https?://)([^)]*)\)", without_code)
    return [
        ((ROOT / page).parent.joinpath(file or Path(page).name).resolve(), anchor)
        for file, _, anchor in (target.partition("#") for target in targets)
    ]


def anchors(path):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {path for path, _ in links("README.md")}
    assert [page for page in PAGES[1:] if (ROOT / page).resolve() not in linked] == []
