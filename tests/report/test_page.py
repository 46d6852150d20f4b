"""The page in a browser: on a narrow phone, hours later, and on paper."""

import io
import shutil
import unicodedata
from datetime import date, datetime
from itertools import takewhile

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from calib.messages.names import Race
from calib.pipeline.card import Bet, Card
from calib.report.findings import gather
from calib.report.markup import render
from calib.warehouse.publication import reading

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")]

SCREEN = {"width": 360, "height": 740}
OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"

# Whatever reaches past the screen, past its own cell, or past its plot.
CUT_OFF = """() => [...document.querySelectorAll('body *:not(svg *), svg text')].filter(element => {
    const box = element.getBoundingClientRect(), plot = element.ownerSVGElement?.getBoundingClientRect();
    if (plot) return box.left < plot.left - 1 || box.right > plot.right + 1
        || box.top < plot.top - 1 || box.bottom > plot.bottom + 1;
    return box.left < 0 || box.right > document.documentElement.clientWidth
        || (element.matches('td, th, .bet') && element.scrollWidth > element.clientWidth + 1);
}).map(element => element.textContent.slice(0, 40))"""

# Words that lie on two lines though they would fit on one. Japanese prose may break where a label may not.
BROKEN = r"""() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; text = texts.nextNode();) {
        const isLabel = text.parentElement.closest('.race, .badge, .labels, .day, nav, table');
        const words = isLabel ? /[\p{L}\d_.,%]+/gu : /[\w.,%]+|[ァ-ヺー]+/gu;
        for (const word of text.data.matchAll(words)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const boxes = [...range.getClientRects()], width = boxes.reduce((sum, box) => sum + box.width, 0);
            if (boxes.some(box => box.top > boxes[0].top + 4) && width < 320) broken.push(word[0]);
        }
    }
    return broken;
}"""

NAMES = ("ダイワスカーレット", "<i>スーパーロングネームホース", "Thunder Snow Of Arabia")
TOKYO = Race("2030010505010111", date(2030, 1, 5), "tokyo", 11, datetime(2030, 1, 5, 15, 40))
KYOTO = Race("2030010508010112", date(2030, 1, 5), "kyoto", 12, datetime(2030, 1, 5, 16, 10))
UNNAMED = Race("2030010699010112", date(2030, 1, 6), None, None, None)


def bet(race, bet_type, selection, amount):
    names = NAMES[: len(selection.split("-"))]
    figures = {"stake": 0.01, "odds": 12345.6, "ev": 1.25, "ev_low": 1.1, "ev_high": 1.4}
    return Bet(race, "sharp", bet_type, selection, names, amount, odds_observed_at=datetime(2030, 1, 5, 15), **figures)


TICKETS = [
    bet(TOKYO, "win", "7", 1200),
    bet(TOKYO, "trio", "16-17-18", 300),
    bet(TOKYO, "trifecta", "18-16-17", 1_000_000),
    bet(KYOTO, "exacta", "12-3", 100),
    bet(UNNAMED, "quinella", "3-12", 500),
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def addresses(reported, tmp_path_factory):
    """The page in each language, with the widest tickets that there can be."""
    card = Card("tickets", datetime(2030, 1, 5, 15, 5), [TOKYO, KYOTO, UNNAMED], tickets=TICKETS)
    with reading(reported.config.database) as db:
        findings = gather(db)
    paths = {language: tmp_path_factory.mktemp(language) / "report.html" for language in ("en", "ja")}
    for language, path in paths.items():
        path.write_text(render(reported.config, card, findings, language), encoding="utf-8")
    return {language: path.as_uri() for language, path in paths.items()}


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=SCREEN, timezone_id="America/Los_Angeles") as context:
        yield context.new_page()


def lines(locator):
    return [" ".join(text.split()) for text in locator.all_inner_texts()]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_page_works_offline_on_a_narrow_phone(reported, addresses, page, language):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.goto(addresses[language])
    assert page.evaluate("document.documentElement.scrollHeight") < 3 * SCREEN["height"]
    page.evaluate(OPEN_ALL)
    assert requests == [addresses[language]]
    assert complaints == []
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(BROKEN) == []
    assert lines(page.locator(".model h3"))[1].startswith(reported.odd_name)
    assert page.locator("figure svg").count() == 15
    assert page.locator("i").count() == 0


def test_the_first_screen_is_enough_to_place_a_bet(addresses, page):
    page.goto(addresses["ja"])
    assert lines(page.locator(".day")) == ["1月5日（土） 合計 1,001,600円", "1月6日（日） 合計 500円"]
    assert lines(page.locator(".race summary b")) == ["東京 11R 15:40", "京都 12R 16:10", "2030010699010112"]
    assert [text.removesuffix(" 12345.6倍・期待値1.25") for text in lines(page.locator(".bet"))[:4]] == [
        "単勝 7 1,200円 {}".format(*NAMES),
        "3連複 16-17-18 300円 {}、 {}、 {}".format(*NAMES),
        "3連単 18→16→17 1,000,000円 {} → {} → {}".format(*NAMES),
        "馬単 12→3 100円 {} → {}".format(*NAMES),
    ]
    assert page.locator(".bet").nth(2).bounding_box()["y"] < SCREEN["height"] - 100


def test_the_page_ages_and_a_race_closes_at_its_post_time_in_any_zone(addresses, page):
    def placeable():
        return [race.locator(".bet").first.is_visible() for race in page.locator(".race").all()]

    def price_age():
        return page.locator("time").last.evaluate("time => [time.dataset.age, time.className]")

    page.clock.install(time="2030-01-05T15:39:00+09:00")
    page.goto(addresses["en"])
    assert (placeable(), price_age()) == ([True, True, True], ["39 minutes ago", ""])
    page.clock.fast_forward("01:10")
    assert placeable() == [False, True, True]
    assert "gone off" in page.locator(".race").first.inner_text()
    amounts = page.locator(".races").first.locator(".race:not(.gone) [data-amount]").all_inner_texts()
    assert (
        page.locator("[data-left]").first.inner_text()
        == f"Still to bet: {sum(int(each.replace(',', '')) for each in amounts):,}"
    )
    page.clock.fast_forward("32:00:00")
    assert (placeable(), price_age()) == ([False, False, True], ["32 hours ago", "old"])
    page.clock.fast_forward("20:00")  # A race with no post time closes with its day.
    assert placeable() == [False, False, False]


def test_without_scripts_the_tickets_and_their_times_are_still_there(addresses, browser):
    with browser.new_context(viewport=SCREEN, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(addresses["en"])
        assert lines(page.locator(".moments tr"))[1:] == ["Last run 2030-01-05 15:05", "Oldest price 2030-01-05 15:00"]
        assert page.locator(".bet:visible").count() == len(TICKETS)
        assert "cannot tell which races have gone off" in page.locator("#tickets").inner_text()


def test_the_menu_and_the_bar_that_closes_a_model_stay_in_view(addresses, page):
    page.goto(addresses["en"])
    bar, plot = page.locator(".model summary").first, page.locator(".model figure").nth(3)
    assert not plot.is_visible()
    bar.click()
    plot.scroll_into_view_if_needed()
    assert 0 < bar.bounding_box()["y"] < 50
    page.get_by_role("link", name="Tickets").click()
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize(
    ("language", "folded", "last_part"), [("en", "Miscalibration", "More"), ("ja", "識別力", "その他")]
)
def test_print_opens_the_folds_and_names_the_model_on_each_page(reported, addresses, page, language, folded, last_part):
    page.goto(addresses[language])
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    tickets, *rest = ["".join(unicodedata.normalize("NFKC", each.extract_text()).split()) for each in sheets]
    models = list(takewhile(lambda text: not text.startswith(last_part), rest))
    assert "18→16→17" in tickets
    assert 4 <= len(models) <= 8
    assert all("sharp" in text or "<b>'$x$" in text for text in models)
    assert sum(folded in text for text in models) == 2
