import shutil
from contextlib import contextmanager

import pytest

from tests.render.text import models


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def opened(browser, tmp_path):
    @contextmanager
    def open_report(results, **options):
        """Of results, or a case's name. Fails if the page complains, or asks for any other file."""
        path = tmp_path / "report.html"
        results = models.case(results) if isinstance(results, str) else results
        path.write_text(models.page(results), encoding="utf-8")
        page, requests, errors = browser.new_page(offline=True, **options), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(path.as_uri())
        page.set_default_timeout(10_000)
        assert errors == []
        yield page
        page.close()
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert errors == []

    return open_report
