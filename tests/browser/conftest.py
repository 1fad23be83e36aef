"""A real Chromium, and the service on the tiny WordNet."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import serving

from lexwalk import Lexwalk

OTHER_NAME = "lexwalk.test"
"""Another name for 127.0.0.1. Browsers trust plain HTTP only from localhost, and not from this."""
TIMEOUT_MS = 30_000

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {OTHER_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[names, "--no-proxy-server"])


@pytest.fixture
def page(browser):
    """It fails the test on a script's error, a prompt, a breach of the policy or a request to another host."""
    page, faults = browser.new_page(has_touch=True), []
    page.set_default_timeout(TIMEOUT_MS)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda sent: urlsplit(sent.url).hostname in ("127.0.0.1", OTHER_NAME) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 640})
    return page


@pytest.fixture(scope="module")
def _service(tiny_home):
    """It must not outlive these tests: it would export, or migrate, whatever later ones write."""
    with Lexwalk(tiny_home) as client:
        client.db.start()
        with serving(client) as http:
            yield str(http.base_url.join("/"))


@pytest.fixture
def site(_service, editable):
    """The page's address, with a database."""
    return _service


@pytest.fixture(scope="session")
def snapshot_site(tiny):
    """The page's address, as under `--snapshot`."""
    with serving(tiny, hosts=[OTHER_NAME]) as http:
        yield str(http.base_url.join("/"))


@pytest.fixture
def untrusted_site(snapshot_site):
    return snapshot_site.replace("127.0.0.1", OTHER_NAME)
