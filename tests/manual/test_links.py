import re

import pytest
from pages import PAGES, ROOT, prose_of


def anchors(file):
    headings = re.findall(r"^#+ (.*)$", prose_of(file), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("installed", [False, True])
def test_every_link_leads_somewhere(installed, prefix):
    top = prefix / "share/doc/astard" if installed else ROOT
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose_of(top / page))
    ]
    assert links

    def leads_somewhere(page, link):
        file, _, anchor = link.partition("#")
        target = (top / page).parent / file if file else top / page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [each for each in links if not leads_somewhere(*each)] == []
