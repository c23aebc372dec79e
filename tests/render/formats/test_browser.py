"""The HTML report as a local file in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.render.formats.pages import DESKTOP, PHONE


@pytest.mark.parametrize(("name", "viewport"), [("many-cautions", DESKTOP), ("nonparallel", PHONE)])
def test_axe_finds_no_violation(opened, name, viewport):
    with opened(name, viewport=viewport) as page:
        found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("name", ["long-names", "nine-outcomes"])
def test_a_phone_needs_no_sideways_scrolling_and_can_read_the_charts(opened, name):
    with opened(name, viewport=PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        scales = page.evaluate(
            "[...document.images].map(image => image.width / image.naturalWidth)"
        )
    assert scales
    assert min(scales) * 12 >= 11  # text of 9 points is 12 pixels at its natural size


def test_without_scripts_only_the_calculator_is_missing(opened):
    with opened("no-labels") as page:
        whole = page.inner_text("main").splitlines()
        calculator = page.inner_text("#calculator").splitlines()
    with opened("no-labels", java_script_enabled=False) as page:
        assert not page.is_visible("#calculator")
        plain = page.inner_text("main").splitlines()
    assert set(whole) - set(plain) == set(calculator) - set(plain) != set()
