import re
import unittest

from harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_every_link_in_the_manual_leads_somewhere(self):
        links = [
            (page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(page))
        ]
        self.assertTrue(links)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))
