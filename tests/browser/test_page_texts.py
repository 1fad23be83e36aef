"""The page's views of two sentences and of a list. They need no database."""

from urllib.parse import urlencode

from playwright.sync_api import expect

LIST = ["The dog is big.", "", "A cat ate a mouse.", "!!!", "The dog is large.", "The dog is not big."]


def compare(page, site, s, t, **more):
    page.goto(f"{site}#sentences?{urlencode({'s': s, 't': t, **more})}")


def test_the_verdict_leads_and_the_matches_come_on_demand(page, snapshot_site, tiny):
    s, t = "\N{DOG} The dog is huge.", "\N{DOG} The dog is very small."
    page.goto(f"{snapshot_site}#sentences")
    page.get_by_label("First sentence").fill(s)
    page.get_by_label("Second sentence").fill(t)
    page.keyboard.press("Enter")
    expect(page.locator("#result h2").first).to_have_text("They contradict each other")
    expect(page.locator("#score")).to_have_text(f"{tiny.compare(s, t):.3f}")
    expect(page.locator(".text")).to_have_text([s, t])
    expect(page.locator(".text.first mark")).to_have_text(["huge"])
    page.locator(".difference", has_text="huge").click()
    expect(page.locator(".first .pointed")).to_have_text("huge")
    huge, small = (page.locator(".mark span", has_text=text).bounding_box()["x"] for text in ("huge", "very small"))
    assert small < huge

    expect(page.get_by_role("table")).to_be_hidden()
    page.get_by_text("Matches, and what each adds").click()
    expect(page.get_by_role("row", name="dog dog same")).to_be_visible()
    page.locator(".alignment path").first.wait_for(state="attached")


def test_the_measure_is_chosen_or_comes_from_the_address(page, snapshot_site, tiny):
    s, t = "The dog is huge.", "A wolf ate the mouse."
    compare(page, snapshot_site, s, t, measure="stasis")
    expect(page.locator("#score")).to_have_text(f"{tiny.compare(s, t, 'stasis'):.3f}")
    expect(page.locator("#text-measure :checked")).to_contain_text("stasis · STASIS (Li et al. 2006)")
    page.locator("#text-measure").select_option("align")
    expect(page.locator("#score")).to_have_text(f"{tiny.compare(s, t):.3f}")


def test_contractions_stay_whole_and_no_row_is_worth_nothing(page, snapshot_site):
    compare(page, snapshot_site, "\N{DOG} I can't bake it in an oven.", "I can bake.")
    page.get_by_text("Matches, and what each adds").click()
    firsts = page.locator("tbody td:first-child").all_inner_texts()
    assert {"can't", "can't bake"} <= set(firsts)
    assert not [text for text in firsts if text == "ca" or text.startswith("n't")]
    assert not [text for text in page.locator("tbody td:last-child").all_inner_texts() if text.endswith("0.000")]


def test_two_long_texts_take_two_screens(page, snapshot_site):
    s = " ".join(f"The large dog ate {count} mice in the hot oven." for count in range(2, 12))
    t = " ".join(f"A small cat didn't eat {count} hot dogs at home." for count in range(12, 22))
    compare(page, snapshot_site, s, t)
    expect(page.locator(".text")).to_have_text([s, t])
    expect(page.locator(".difference").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight < 2 * innerHeight")
    assert page.locator(".alignment").count() == 0
    listed = page.locator(".difference").count()
    page.get_by_role("button", name="Show all").click()
    assert page.locator(".difference").count() > listed


def test_a_list_is_searched_and_its_duplicates_shown(page, snapshot_site):
    page.goto(f"{snapshot_site}#list")
    page.get_by_label("Texts, one to a line").fill("\n".join(LIST))
    page.get_by_label("Search for").fill("mice")
    page.keyboard.press("Enter")
    expect(page.locator(".hits li").first).to_contain_text("line 3A cat ate a mouse.")

    page.get_by_role("button", name="Find duplicates").click()
    expect(page.get_by_role("heading", name="1 duplicate among 5 texts")).to_be_visible()
    expect(page.locator(".group li")).to_have_text(["line 1The dog is big.", "line 5The dog is large."])
    expect(page.locator(".note", has_text="Line ")).to_have_text(["Line 4: '!!!' has no words. Give a sentence."])
    page.get_by_role("link", name="The dog is large.").click()
    expect(page.get_by_role("heading", name="They say the same")).to_be_visible()


def test_a_list_too_long_for_a_link_outlives_a_reload_and_another_view(page, snapshot_site):
    texts = "\n".join(["A dog that is very large ate the hot food in the oven."] * 400)
    heading = page.get_by_role("heading", name="399 duplicates among 400 texts")
    page.goto(f"{snapshot_site}#list")
    page.get_by_label("Texts, one to a line").evaluate("(field, texts) => field.value = texts", texts)
    page.get_by_role("button", name="Find duplicates").click()
    expect(heading).to_be_visible()
    assert page.url.endswith("#list?show=duplicates")
    page.reload()
    expect(page.get_by_text("too long for a link")).to_be_visible()
    page.get_by_role("link", name="Two words").click()
    page.get_by_role("link", name="A list").click()
    expect(heading).to_be_visible()
    expect(page.get_by_label("Texts, one to a line")).to_have_value(texts)
