"""Neo4j Browser on the managed database, in a real Chromium."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")
def test_login_and_the_graph_view_work_and_no_third_party_is_called(editable):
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
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=[no_names]).new_page()
        page.set_default_timeout(90_000)
        page.context.route("**/*", guard)
        sockets = []
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).netloc))
        page.goto(status.browser)
        page.get_by_test_id("username").fill(status.username)
        page.get_by_test_id("password").fill(Path(status.password_file).read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as user").wait_for()
        page.locator("#monaco-main-editor").click()
        page.keyboard.insert_text("MATCH path = (:Synset {name: 'dog.n.01'})-[:HYPERNYM]->() RETURN path")
        page.get_by_test_id("editor-Run").click()
        page.locator("svg g.node").nth(2).wait_for()
        assert (page.locator("svg g.node").count(), page.locator("svg g.relationship").count()) == (3, 2)
    assert others == []
    assert set(sockets) == {urlsplit(status.uri).netloc}
