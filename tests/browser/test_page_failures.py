"""The page when the input is bad, or the service lacks something or is guarded."""

import sys

import orjson
import pytest
from playwright.sync_api import expect
from serving import serving

TOO_LONG = "dog " * 2501


def test_messages_are_in_the_pages_terms(page, snapshot_site):
    for view, message in {
        f"#sentences?s={TOO_LONG}&t=A dog": "The first sentence is longer than 10,000 characters. Shorten it.",
        f"#words?a=dog&b={'x' * 201}": "A word is longer than 200 characters. Shorten it.",
        f"#list?texts=A dog%0A{TOO_LONG}&query=dog": "Line 2 is longer than 10,000 characters. Shorten it.",
        "#words?a=dog&b=cat&measure=best": "There is no measure 'best'. Choose one from the list.",
        "#words?a=dog&b=cat&measure=align": "align is a sentence measure. Choose one from the list.",
        "#neighbors?word=dog&measure=wup": "Only related and similar can find neighbours. Choose one of them.",
    }.items():
        page.goto(snapshot_site + view)
        expect(page.locator(".problem")).to_have_text(message)


def test_every_suggestion_can_be_clicked(page, snapshot_site, tiny):
    for view, links, score in [
        ("#words?a=wolff&b=mousse", ["mouse", "wolf"], tiny.score("wolf", "mouse")),
        ("#words?a=wolf%23v&b=dog", ["wolf#n"], tiny.score("wolf#n", "dog")),
        ("#words?a=hot&b=oven&measure=wup", ["related"], tiny.score("hot", "oven")),
        ("#words?a=The dog is huge.&b=wolf", ["Two sentences"], tiny.compare("The dog is huge.", "wolf")),
    ]:
        page.goto(snapshot_site + view)
        for name in links:
            page.locator("#result[aria-busy=false]").get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#score")).to_have_text(f"{score:.3f}")


def test_the_page_recovers_from_failed_first_calls(page, snapshot_site):
    for call in ("info", "measures"):
        page.route(f"**/{call}", lambda route: route.abort(), times=1)
    page.goto(f"{snapshot_site}#words?a=wolf&b=dog&measure=wup")
    expect(page.get_by_role("alert")).to_contain_text("The service does not answer")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".score")).to_contain_text("Wu and Palmer")
    expect(page.locator("#source")).to_contain_text("WordNet 0.1")


def test_a_snapshot_serves_all_but_paths(page, snapshot_site, tiny):
    page.goto(f"{snapshot_site}#words?a=wolf&b=dog")
    expect(page.get_by_text("This service has no database, so it shows no paths.")).to_be_visible()
    page.get_by_role("link", name="Open the likeliest sense").first.click()
    page.get_by_role("dialog").get_by_role("link", name="this concept").click()
    expect(page.locator(".why")).to_contain_text(tiny.explain("dog.n.01", "domestic dog").headline)


def test_a_missing_hybrid_extra(page, snapshot_site, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    page.goto(f"{snapshot_site}#sentences?s=A big dog&t=A large dog&measure=align-hybrid")
    expect(page.locator(".problem code")).to_have_text('pip install ".[hybrid]"')
    expect(page.get_by_role("heading", name="They say the same")).to_be_visible()
    page.get_by_role("link", name="Use the default measure").click()
    expect(page.locator(".score")).to_contain_text("Measure: align (")


def test_a_failed_model_download(page, site, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("huggingface_hub.constants"), "HF_HUB_OFFLINE", True)
    monkeypatch.setenv("LEXWALK_MODEL", "nobody/no-model")
    page.goto(f"{site}#words?a=wolf&b=dog&measure=hybrid")
    expect(page.get_by_role("alert")).to_contain_text("Could not fetch")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.get_by_role("link", name="Use the default measure").click()
    expect(page.locator(".score")).to_contain_text("Measure: related (")


def test_a_token(page, tiny):
    with serving(tiny, "secret") as http:
        response = page.goto(f"{http.base_url.join('/')}#words?a=wolf&b=cat&concept=wolf.n.01")
        assert "script-src 'self';" in response.headers["content-security-policy"]
        page.get_by_label("Token").fill("wrong")
        page.keyboard.press("Enter")
        page.get_by_text("That token is wrong").wait_for()
        expect(page.get_by_role("link", name="OpenAPI")).to_be_hidden()
        page.get_by_label("Token").fill("secret")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Close").click()
        expect(page.locator("#score")).to_have_text(f"{tiny.score('wolf', 'cat'):.3f}")
        assert "secret" not in page.url
        with page.expect_download() as saved:
            page.get_by_role("link", name="OpenAPI").click()
        assert "/score" in orjson.loads(saved.value.path().read_bytes())["paths"]


def test_copy_link_over_plain_http(page, untrusted_site):
    page.goto(address := f"{untrusted_site}#words?a=wolf&b=dog")
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    page.get_by_label("First word").clear()
    page.keyboard.press("ControlOrMeta+V")
    expect(page.get_by_label("First word")).to_have_value(address)
