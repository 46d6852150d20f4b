import re
from urllib.parse import unquote

import pytest

from tests.docs.pages import PAGES, ROOT, read


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [
        (((ROOT / page).parent / file if file else ROOT / page).resolve(), unquote(anchor)) for file, anchor in found
    ]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    assert [(file, to) for file, to in links(page) if not file.exists() or (to and to not in anchors(file))] == []


def test_a_readme_leads_to_every_page():
    listed = {file for readme in ("README.md", "README.ja.md") for file, _ in links(readme)}
    assert {page.resolve() for page in ROOT.glob("docs/*.md")} - listed == set()
