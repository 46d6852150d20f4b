import shutil

import pytest
from playwright.sync_api import sync_playwright

from calib.report.page import write_report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")]

# Whatever reaches past the screen, past its own table cell, or past its plot.
CUT_OFF = """() => [...document.querySelectorAll('body *:not(svg *), svg text')].filter(element => {
    const box = element.getBoundingClientRect(), plot = element.ownerSVGElement?.getBoundingClientRect();
    if (plot) return box.left < plot.left - 1 || box.right > plot.right + 1
        || box.top < plot.top - 1 || box.bottom > plot.bottom + 1;
    return box.left < 0 || box.right > innerWidth
        || (element.matches('td, th') && element.scrollWidth > element.clientWidth + 1);
}).map(element => element.textContent.slice(0, 40))"""


@pytest.mark.parametrize(("language", "verdict"), [("en", "Do its bets pay?"), ("ja", "馬券で利益は出るか")])
def test_the_page_works_offline_on_a_phone(reported, tmp_path, language, verdict):
    address = write_report(reported.config, output=tmp_path / "report.html", language=language).as_uri()
    requests, complaints = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert requests == [address]
        assert complaints == []
        assert page.evaluate(CUT_OFF) == []
        assert page.locator(".card h3 a").all_inner_texts() == ["sharp", "<b>'$x$"]
        assert verdict in page.locator(".card").first.inner_text()
        assert "<i>ロングネームホース" in page.locator("table").first.inner_text()
        assert page.locator("figure svg").count() == 12
        assert page.locator("i").count() == 0
