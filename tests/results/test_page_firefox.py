"""The page in Firefox, which Playwright drives only in a build of its own."""

import shutil
import time

import pytest

import arffmine

QUIET = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
}
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"


@pytest.fixture
def firefox(require, require_module, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "firefox")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    browser = require_module("marionette_driver.marionette").Marionette(
        bin=program, headless=True, prefs=QUIET | downloads, port=0, gecko_log=str(tmp_path / "log")
    )
    browser.start_session()
    browser.set_window_rect(width=1280, height=900)
    yield browser
    browser.cleanup()


def test_working_in_the_page(firefox, fixtures, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def texts(selector):
        return firefox.execute_script(TEXTS, [selector])

    rules = arffmine.rules(fixtures / "baskets.csv", min_count=2, min_confidence=0.5)
    rules.save(tmp_path / "page.html")
    firefox.navigate((tmp_path / "page.html").as_uri())
    find("#next").click()
    assert texts("#patterns tbody th")[0] == "21"
    find("[data-part=rule-3] text").click()
    assert find("#detail-title").text == "Rule 4"

    find("#search").send_keys("MILK")
    find("#size-consequence [value='= 1']").click()
    wanted = [r for r in rules if "milk" in r.premise + r.consequence and len(r.consequence) == 1]
    assert find("#matches").text == f"{len(wanted)} of {len(rules)} rules"
    assert set(texts("#patterns mark")) == {"milk"}
    assert "'items has {milk}, consequence_length = 1'" in find("#filter-command").text

    find("#download").click()
    saved, deadline = tmp_path / "baskets-filtered.csv", time.monotonic() + 30
    while not (saved.exists() and saved.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [r.count for r in arffmine.read_result(saved)] == [r.count for r in wanted]

    copied = firefox.execute_script(
        "getSelection().selectAllChildren(document.querySelector('#patterns tbody'));"
        "return getSelection().toString()"
    )
    assert all("{" + ", ".join(rule.premise) + "}" in copied for rule in wanted[:20])
