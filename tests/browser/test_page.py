"""The web page, end to end in a real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import serving

CHROMIUM = shutil.which("chromium")
MARKUP = "<img src=x onerror=alert(1)> <b>bold</b> &amp;"
VIEWS = ["#words?a=wolf&b=cat", "#neighbors?word=dog", "#sentences?s=The dog is huge.&t=The wolf is very small."]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[no_names])


@pytest.fixture
def page(browser):
    """It fails the test on a script's error, a breach of the policy or a request to another host."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def site(editable):
    with serving(editable) as http:
        yield str(http.base_url.join("/"))


def painted(page):
    return " ".join(page.locator(".drawing svg").text_content().split())


def test_two_words_by_keyboard_alone(page, site, editable):
    page.goto(site)
    page.get_by_text("Try one of these").wait_for()
    for _ in ("two words", "neighbours", "two sentences", "copy link", "first word"):
        page.keyboard.press("Tab")
    page.keyboard.type("wo")
    page.get_by_role("option", name="wolf").wait_for()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.type("dog")
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text(f"{editable.score('wolf', 'dog'):.3f}")
    assert "a large wild canine" in painted(page)
    assert editable.cypher(page.locator(".cypher").inner_text())

    page.get_by_role("radiogroup", name="Senses of dog").get_by_role("radio").first.focus()
    for sense in editable.senses("dog")[:2]:
        page.keyboard.press("ArrowDown")
        page.wait_for_url(f"**sense_b={sense.synset}")
        expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    chosen = f"{editable.score('wolf', 'frank.n.01'):.3f}"
    expect(page.locator("#score")).to_have_text(chosen)

    shared = page.url
    page.goto("about:blank")
    page.goto(shared)
    expect(page.locator("#score")).to_have_text(chosen)
    expect(page.get_by_role("radio", name="dog#n#2")).to_be_checked()


def test_neighbours(page, site, editable):
    words = [each.word for each in editable.neighbors("dog", 20)]
    page.goto(f"{site}#neighbors?word=dog")
    expect(page.locator(".ranked .word")).to_have_text(words)
    assert words[-1] in painted(page)
    page.locator(".ranked input").first.press("ArrowDown")
    expect(page.get_by_role("heading", name=f"Why {words[1]}?")).to_be_visible()
    expect(page.locator(".cypher")).to_have_text(editable.explain("dog", words[1], top=0).cypher)
    page.reload()
    expect(page.locator(".ranked input").nth(1)).to_be_checked()


def test_a_paths_concepts_can_be_tabbed_through_and_clicked(page, site):
    page.goto(f"{site}#words?a=wolf&b=cat")
    concepts = page.locator(".drawing a")
    concepts.first.wait_for()
    page.get_by_role("button", name="Explain").focus()
    assert concepts.count() >= 3
    for concept in concepts.all():
        page.keyboard.press("Tab")
        expect(concept).to_be_focused()
    concepts.first.click()
    expect(page.get_by_role("heading", name="Neighbours of wolf.n.01")).to_be_visible()
    page.locator(".drawing .neighbor").nth(1).click()
    expect(page.locator(".ranked input").nth(1)).to_be_checked()


def test_two_sentences(page, site, editable):
    s, t = "\N{DOG} The dog is huge.", "The wolf is very small."
    found = editable.align(s, t)
    page.goto(f"{site}#sentences")
    page.get_by_text("Try one of these").wait_for()
    page.get_by_label("First sentence").fill(s)
    page.get_by_label("Second sentence").fill(t)
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text(f"{found.score:.3f}")
    expect(page.locator(".alignment path")).to_have_count(
        sum(bool(each.first and each.second) for each in found.matches)
    )
    expect(page.locator(".first .token").last).to_have_text("huge")
    huge, small = (page.locator(".mark span", has_text=text).bounding_box()["x"] for text in ("huge", "very small"))
    assert small < huge


def test_every_view_fits_a_narrow_screen(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    for view in VIEWS:
        page.goto("about:blank")
        page.goto(site + view)
        page.locator(".drawing svg, .alignment path").first.wait_for(state="attached")
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_markup_stays_text(page, site, editable):
    editable.cypher("MATCH (wolf {name: 'wolf.n.01'}) SET wolf.definition = $text", {"text": MARKUP}, write=True)
    page.goto(f"{site}#words?a=wolf&b=canine")
    expect(page.get_by_role("radiogroup", name="Senses of wolf")).to_contain_text(MARKUP)
    assert all(part in painted(page) for part in ("<img", "<b>bold</b>", "&amp;"))
    assert page.locator("main img, main b").count() == 0
    page.goto(f"{site}#words?a=<b>qq</b>&b=cat")
    expect(page.get_by_role("alert")).to_contain_text("<b>qq</b>")
    page.goto(f"{site}#sentences?s=A <img src=x onerror=alert(1)> dog&t=A <b>cat</b>")
    expect(page.locator(".tokens.second")).to_contain_text("<b>cat</b>")
    assert page.locator("main img, main b").count() == 0


def test_a_token_a_misspelling_and_no_database(page, tiny):
    with serving(tiny, "secret") as http:
        response = page.goto(f"{http.base_url.join('/')}#words?a=wolff&b=cat")
        assert "script-src 'self';" in response.headers["content-security-policy"]
        page.get_by_label("Token").fill("wrong")
        page.keyboard.press("Enter")
        page.get_by_text("That token is wrong").wait_for()
        page.get_by_label("Token").fill("secret")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="wolf", exact=True).click()
        expect(page.locator("#score")).to_have_text(f"{tiny.score('wolf', 'cat'):.3f}")
        expect(page.get_by_text("This needs the database")).to_be_visible()
        assert "secret" not in page.url
