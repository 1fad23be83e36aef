"""Neo4j Browser on the managed database, in a real Chromium."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
ANSWERED = re.compile("Started streaming|no changes, no records|Displaying")


def enter(page, text):
    """Paste the text into the editor, and run it. Typing would let the editor close brackets by itself."""
    page.locator("#monaco-main-editor").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")
    page.get_by_test_id("editor-Run").click()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")
def test_login_the_graph_view_and_the_ready_queries_work_and_no_third_party_is_called(editable):
    status = editable.browse(open=False)
    ours, others = {urlsplit(status.browser).netloc, urlsplit(status.uri).netloc}, []

    def guard(route):
        if urlsplit(route.request.url).netloc in ours:
            route.continue_()
        else:
            others.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=[no_names]).new_page(
            permissions=["clipboard-write"]
        )
        page.set_default_timeout(90_000)
        page.context.route("**/*", guard)
        sockets = []
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).netloc))
        page.goto(status.browser)
        page.get_by_test_id("username").fill(status.username)
        page.get_by_test_id("password").fill(Path(status.password_file).read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as user").wait_for()
        enter(page, "MATCH path = (:Synset {name: 'dog.n.01'})-[:HYPERNYM]->() RETURN path")
        page.locator("svg g.node").nth(2).wait_for()
        assert (page.locator("svg g.node").count(), page.locator("svg g.relationship").count()) == (3, 2)
        for ready in editable.queries():
            enter(page, ":clear")
            expect(page.get_by_test_id("frame")).to_have_count(0)
            enter(page, ready.cypher.splitlines()[1].removeprefix("// "))
            page.get_by_text("Successfully set your parameters").wait_for()
            enter(page, ready.cypher)
            result = page.get_by_test_id("frame").first
            expect(result).to_contain_text(ANSWERED, timeout=90_000)
    assert others == []
    assert set(sockets) == {urlsplit(status.uri).netloc}
