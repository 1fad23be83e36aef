"""The page's views of words, neighbours and concepts."""

import re

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b> &amp;"
SAUSAGE = "a sausage eaten hot"


def painted(page):
    return " ".join(page.locator(".drawing svg").text_content().split())


def expect_score(page, score):
    expect(page.locator("#score")).to_have_text(f"{score:.3f}")


def test_two_words_by_keyboard_alone(page, site, editable):
    page.goto(site)
    page.get_by_text("Try one of these").wait_for()
    for _ in ("two words", "neighbours", "two sentences", "a list", "copy link", "first word"):
        page.keyboard.press("Tab")
    page.keyboard.type("dom")
    page.get_by_role("option", name="domestic dog").wait_for()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Tab")
    page.keyboard.type("dog")
    page.keyboard.press("Enter")
    expect_score(page, editable.score("domestic dog", "dog"))
    assert "a canine kept as a pet" in painted(page)
    assert editable.cypher(page.locator(".cypher").text_content())

    page.get_by_role("radiogroup", name="Senses of dog").get_by_role("radio").first.focus()
    for sense in editable.senses("dog")[:2]:
        page.keyboard.press("ArrowDown")
        page.wait_for_url(f"**sense_b={sense.synset}")
        expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    expect_score(page, editable.score("domestic dog", "frank.n.01"))


def test_a_link_shows_its_sense_and_refuses_another_words(phone, site, editable):
    phone.goto(f"{site}#words?a=oven&b=dog&sense_b=frank.n.01")
    expect_score(phone, editable.score("oven", "frank.n.01"))
    expect(phone.locator("summary", has_text=SAUSAGE)).to_be_in_viewport()
    assert not re.search(r"#n#|\.n\.0", phone.locator("#result").inner_text())

    phone.goto(f"{site}#words?a=oven&b=cat&sense_b=frank.n.01")
    expect(phone.get_by_text("a sense that cat does not have")).to_be_visible()
    expect_score(phone, editable.score("oven", "cat"))


def test_choosing_a_sense_keeps_what_was_typed(page, site, editable):
    page.goto(f"{site}#words?a=wolf&b=dog")
    sausage = page.get_by_role("radio", name=SAUSAGE)
    sausage.wait_for()
    page.get_by_label("First word").fill("oven")
    page.locator("#word-measure").evaluate("select => select.value = 'wup'")
    sausage.click()
    expect_score(page, editable.score("oven", "frank.n.01", "wup"))
    expect(page.get_by_label("First word")).to_have_value("oven")


def test_only_the_measures_own_paths_are_shown(page, site, editable):
    page.goto(f"{site}#words?a=eat&b=bake&measure=wup")
    found = editable.explain("eat", "bake", "wup")
    assert editable.paths("eat", "bake") and not found.paths
    expect(page.get_by_text(found.notes[-1])).to_be_visible()
    expect(page.locator(".drawing")).to_have_count(0)


def test_a_strong_pair_has_its_headline_themes_and_quotes(page, site, editable):
    found = editable.explain("bake", "oven")
    page.goto(f"{site}#words?a=bake&b=oven")
    expect(page.locator(".standing")).to_have_text(found.standing.replace(":", ""), ignore_case=True)
    expect(page.locator(".headline")).to_have_text(found.headline)
    expect(page.locator(".themes strong")).to_have_text([theme.name for theme in found.themes])
    expect(page.locator(".choice q").first).to_have_text("a hot box to bake food in")
    page.locator(".members a").first.click()
    expect(page.get_by_role("dialog")).to_contain_text(found.themes[0].concepts[0].definition)


def test_a_weak_pair_says_so_and_is_not_drawn(page, site, editable):
    page.goto(f"{site}#words?a=mouse&b=oven")
    expect(page.locator(".strength")).to_contain_text("weak")
    page.get_by_text("What link there is").click()
    expect(page.get_by_text(editable.explain("mouse", "oven").paths[0].sentence)).to_be_visible()
    expect(page.locator(".drawing, .shares")).to_have_count(0)


def test_a_long_climb_is_drawn_as_one_step(page, site):
    def as_strong(route):  # In so small a graph, no strong pair is this far apart.
        route.fulfill(json=route.fetch().json() | {"weak": False})

    page.route("**/explain", as_strong)
    page.goto(f"{site}#words?a=lassie&b=entity&measure=path")
    expect(page.locator(".concept .title")).to_have_text(["Lassie", "dog", "entity"])
    assert "is a kind of (3 hops)" in painted(page)


def test_a_word_with_only_usage_links_leads_to_its_neighbours(page, site, editable):
    link = "MATCH (dog:Token {name: 'dog'}) CREATE (:Token {name: 'doggo'})-[:USED_WITH]->(dog)"
    editable.cypher(link, write=True)
    page.goto(f"{site}#words?a=doggo&b=dog")
    assert "is used with" in painted(page)
    page.locator(".drawing a").first.click()
    expect(page.get_by_role("heading", name="Neighbours of doggo")).to_be_visible()


def test_a_concept_opens_and_leads_on(page, site, editable):
    page.goto(f"{site}#words?a=dog&b=domestic+dog")
    box, concept = page.locator(".drawing a").first, page.get_by_role("dialog")
    box.wait_for()
    page.get_by_label("Second word").fill("not yet sent")
    box.press("Enter")
    expect(concept.get_by_role("heading", name="dog, domestic dog")).to_be_focused()
    expect(concept).to_contain_text("a canine kept as a pet“the dog barked”")
    page.keyboard.press("Escape")
    page.wait_for_url("**b=domestic+dog")
    expect(box).to_be_focused()
    expect(page.get_by_label("Second word")).to_have_value("not yet sent")

    box.tap()
    concept.locator("section", has_text="has the part").get_by_role("link", name="tail").click()
    expect(concept).to_contain_text("the rear part of an animal")
    page.go_back()
    expect(concept).to_contain_text("the dog barked")
    concept.get_by_role("link", name="pet", exact=True).click()
    page.reload()
    concept.get_by_role("link", name="with domestic dog").click()
    expect(concept).to_be_hidden()
    expect_score(page, editable.score("pet.n.01", "domestic dog"))


def test_neighbours(page, site, editable):
    words = [each.word for each in editable.neighbors("dog", 20)]
    page.goto(f"{site}#neighbors?word=dog")
    expect(page.locator(".ranked .word")).to_have_text(words)
    assert words[-1] in painted(page)
    page.locator(".ranked input").first.press("ArrowDown")
    expect(page.get_by_role("heading", name=f"Why {words[1]}?")).to_be_visible()
    expect(page.locator(".cypher")).to_have_text(editable.explain("dog", words[1], top=0).cypher)
    page.locator(".drawing .neighbor").nth(2).click()
    page.reload()
    expect(page.locator(".ranked input").nth(2)).to_be_checked()

    page.get_by_label("Part of speech").select_option("verb")
    expect(page.locator(".ranked .word")).to_have_text([each.word for each in editable.neighbors("dog", 20, "v")])


def test_a_slow_answer_shows_progress_and_the_old_list_keeps_out_of_the_address(page, site):
    page.goto(f"{site}#neighbors?word=dog")
    page.locator(".why").wait_for()
    held = []
    page.route("**/neighbors", lambda route: held.append(route))
    page.get_by_label("Word", exact=True).fill("oven")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    page.locator(".ranked input").nth(3).click()
    held[0].continue_()
    expect(page.get_by_role("heading", name="Neighbours of oven")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert page.url.endswith("#neighbors?word=oven&measure=related")


def test_on_a_phone_completions_cover_no_control(phone, site, editable):
    phone.goto(f"{site}#words?a=wolf")
    phone.get_by_label("Second word").press_sequentially("ca")
    phone.get_by_role("option", name="canine").wait_for()
    form, words = (phone.locator(each).bounding_box() for each in ("#words", "#b-words"))
    assert words["y"] >= form["y"] + form["height"]
    phone.get_by_role("option", name="canine").tap()
    phone.get_by_role("button", name="Explain").tap()
    expect_score(phone, editable.score("wolf", "canine"))


def test_on_a_phone_a_choice_and_its_effect_are_both_in_sight(phone, site, editable):
    phone.goto(f"{site}#words?a=oven&b=dog")
    phone.get_by_text("Senses of dog").tap()
    phone.get_by_role("radio", name=SAUSAGE).tap()
    expect_score(phone, editable.score("oven", "frank.n.01"))
    expect(phone.locator("#score")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("radio", name=SAUSAGE)).to_be_in_viewport()

    last = editable.neighbors("dog", 20)[-1].word
    phone.goto(f"{site}#neighbors?word=dog")
    phone.locator(".ranked").last.tap()
    expect(phone.locator(".why", has_text=f"Why {last}?")).to_be_in_viewport(ratio=0.99)
    expect(phone.locator(".ranked").last).to_be_in_viewport()


def test_every_view_fits_a_narrow_screen(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    for view, last in {
        "#words?a=bake&b=oven": ".drawing svg",
        "#words?concept=dog.n.01": "dialog h2",
        "#neighbors?word=dog": ".why",
        "#sentences?s=The dog is huge.&t=The wolf is very small.": ".scale",
        "#list?texts=A dog%0AA cat&query=a wolf and a dog": ".hits",
    }.items():
        page.goto(site + view)
        page.locator(last).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_markup_stays_text(page, site, editable):
    editable.cypher("MATCH (wolf {name: 'wolf.n.01'}) SET wolf.definition = $text", {"text": MARKUP}, write=True)
    page.goto(f"{site}#words?a=wolf&b=wolf")
    assert all(part in painted(page) for part in ("<img", "<b>bold</b>", "&amp;"))
    for view, place, text in [
        ("#words?a=wolf&b=canine", ".first .senses", MARKUP),
        ("#words?concept=wolf.n.01", "dialog", MARKUP),
        ("#words?a=<b>`qq`</b>&b=cat", ".problem", "<b>`qq`</b>"),
        ("#sentences?s=A <img src=x onerror=alert(1)> dog&t=A <b>cat</b>", ".text.second", "<b>cat</b>"),
        ("#list?texts=A <b>cat</b>&query=<img src=x> cat", ".hits", "<b>cat</b>"),
    ]:
        page.goto(site + view)
        expect(page.locator(place)).to_contain_text(text)
        assert page.locator(":is(main, dialog) :is(img, b)").count() == 0
