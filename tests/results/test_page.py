"""The page, driven in a browser. Every test also fails on a console error or a request."""

import shutil

import pytest
from awkward import AWKWARD, HOSTILE, KINDS, mined

import arffmine
from arffmine.results.html import pages

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 700}
ROWS = """() => [...document.querySelectorAll("#patterns tbody tr")].map(
    (row) => Number(row.cells[0].textContent) - 1)"""


@pytest.fixture(scope="module")
def tab(require):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser.new_page()
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    path, faults = tmp_path / "report.html", []
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(str(error)),
        "dialog": lambda dialog: (faults.append("a script ran"), dialog.dismiss()),
        "request": lambda request: request.url == path.as_uri() or faults.append(request.url),
    }

    def open_page(result, size=DESKTOP):
        result.save(path)
        tab.set_viewport_size(size)
        tab.goto(path.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= size["width"]
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture(scope="module")
def rules(fixtures):
    return arffmine.rules(fixtures / "baskets.csv", min_count=3, min_confidence=0.5)


def rows_where(rules, test):
    return [row for row, rule in enumerate(rules) if test(rule)]


def test_sorting_and_paging(show, rules):
    page, listed = show(rules), list(rules)
    assert page.inner_text("h1") == f"{len(rules)} rules in baskets.csv"
    assert page.inner_text("#command").endswith("--min-count 3 --min-confidence 0.5")
    for sign in (-1, 1):
        page.click("#patterns th button:text-is('Lift')")
        order = sorted(range(len(rules)), key=lambda row: round(sign * listed[row].lift, 6))
        assert page.evaluate(ROWS) == order[:20]
    page.click("#next")
    assert page.evaluate(ROWS) == order[20:40]
    page.click("#patterns th button:text-is('Premise')")
    assert listed[page.evaluate(ROWS)[0]].premise == min(rule.premise for rule in listed)


def test_filtering(show, rules):
    page = show(rules)
    page.locator("#search").press_sequentially("MIL")
    assert page.evaluate(ROWS) == rows_where(rules, lambda r: "milk" in r.premise + r.consequence)
    assert page.locator("svg .faded").count() > 0
    page.click("#clear")
    page.select_option("#has-consequence", label="egg")
    page.fill("#min-confidence", "0.8")  # one rule has exactly this
    wanted = rows_where(
        rules, lambda r: "egg" in r.consequence and 5 * r.count >= 4 * r.premise_count
    )
    assert page.evaluate(ROWS) == wanted
    assert page.inner_text("#matches") == f"{len(wanted)} of {len(rules)} rules"
    page.select_option("#measure", "fisher_p")
    page.fill("#bound", "0.3")
    assert page.evaluate(ROWS) == [row for row in wanted if rules[row].fisher_p <= 0.3]
    page.fill("#search", "no such thing")
    assert page.inner_text("#range") == "Nothing matches these filters."


def test_choosing_a_rule_shows_its_table_and_working(show):
    """The lectures' basketball and cereal."""
    both, cereal, ball = [["ball", "cereal"]] * 2000, [["cereal"]] * 1750, [["ball"]] * 1000
    page = show(
        arffmine.rules(both + cereal + ball + [["x"]] * 250, min_count=1, min_confidence=0.5)
    )
    page.click("#row-1")
    assert page.locator("#detail-rule .item").all_inner_texts() == ["cereal", "ball"]
    cells = page.locator("#contingency tbody td").all_inner_texts()
    assert " ".join(cells) == "2,000 1,750 3,750 1,000 250 1,250 3,000 2,000 5,000"
    working = page.locator("#working-lift dd").all_inner_texts()
    assert working == ["0.889", "(ab / a) / (b / n)", "= (2000 / 3750) / (3000 / 5000)"]
    assert page.inner_text("#working-chi_square .value") == "277.778"
    assert page.inner_text("#working-chi_square_p .value") == "2.29e-62"


def test_the_keyboard_and_the_charts_choose_rules(show, rules):
    page = show(rules)
    page.focus("#row-18 button")
    for key, number in [("Enter", 19), ("ArrowDown", 20), ("ArrowDown", 21), ("ArrowUp", 20)]:
        page.keyboard.press(key)
        assert page.inner_text("#detail-title") == f"Rule {number}"
    page.locator("[data-part=rule-3] text").click()
    assert page.inner_text("#detail-title") == "Rule 4"
    for mark in page.locator("[data-part=marks] use").element_handles()[:3]:
        mark.dispatch_event("click")
        assert mark.get_attribute("class") == "chosen"
    page.click("#patterns th button:text-is('Support')")  # the commonest rule is furthest right
    page.click("#patterns tbody tr")
    places = page.eval_on_selector_all(
        "[data-part=marks] use", "all => all.map(m => m.x.baseVal.value)"
    )
    assert float(page.get_attribute("[data-part=marks] .chosen", "x")) == pytest.approx(max(places))


def test_on_a_phone_the_chosen_rule_opens_and_closes(show, rules):
    page = show(rules, PHONE)
    assert page.is_hidden("#detail")
    page.click("#row-2")
    assert page.is_visible("#detail") and page.inner_text("#detail-title") == "Rule 3"
    page.keyboard.press("Escape")
    assert page.is_hidden("#detail")


@pytest.mark.parametrize("kind", KINDS)
def test_hostile_names_stay_text(show, kind):
    page = show(mined(kind, HOSTILE), PHONE)
    assert set(page.locator("#patterns .item").all_text_contents()) == set(HOSTILE)
    assert set(HOSTILE) <= set(page.locator("svg text").all_text_contents())
    assert set(HOSTILE) <= set(page.locator("option").all_text_contents())
    assert page.locator("img").count() == 0


def test_control_characters_are_spelled_out(show):
    options = show(mined("rules", AWKWARD)).locator("option").all_text_contents()
    assert {r"\u001b[2J", r"\u202egnp", r"\udcff", "牛乳"} <= set(options)


@pytest.fixture
def hostile_table(tmp_path):
    name, label = HOSTILE[:2]
    path = tmp_path / "{{7+7}}&amp;.arff"
    header = f"@relation r\n@attribute a {{'{label}',b}}\n@attribute '{name}' {{'{name}',c}}\n"
    path.write_text(header + "@data\n" + f"'{label}','{name}'\nb,c\n" * 5 + "b,'" + name + "'\n")
    return path


def test_a_weka_run_has_its_text_and_its_cycles(show, hostile_table):
    result = arffmine.apriori(hostile_table, num_rules=2)
    page = show(result)
    assert page.title() == "2 rules in {{7+7}}&amp;.arff"
    assert page.text_content("#weka pre").strip() == str(result).strip()
    assert f"Number of cycles performed: {page.locator('#cycles tbody tr').count()}" in str(result)
    assert page.locator("#cycles .chosen td").all_inner_texts() == ["0.5", "5", "6", "2"]


def test_a_classifier(show, hostile_table):
    result = arffmine.classify(hostile_table)
    page = show(result, PHONE)
    assert page.locator("#confusion tbody th").all_inner_texts() == [HOSTILE[0], "c"]
    assert page.locator("#confusion tbody td").all_inner_texts() == ["5", "1", "0", "5"]
    assert page.locator("#patterns tbody tr").count() == len(result.rules)
    assert page.locator("img").count() == 0


def test_a_comparison_is_side_by_side(show, hostile_table):
    report = str(arffmine.apriori(hostile_table, num_rules=2))
    page = show(arffmine.compare(report, hostile_table), PHONE)
    assert page.locator(".beside tbody th").all_inner_texts() == ["=", "="]
    page = show(arffmine.compare(report.replace("lift:(1.83)", "lift:(1.5)", 1), hostile_table))
    assert page.inner_text("h1") == "Different"
    assert page.locator(".differs mark").all_inner_texts() == ["lift 1.5", "lift 1.83"]
    assert HOSTILE[0] in page.inner_text(".beside") and page.locator("img").count() == 0


def test_sequences_show_their_elements(show, fixtures):
    page = show(arffmine.sequences(fixtures / "purchases.csv", min_support=0.4))
    page.fill("#min-size", "3")
    shown = [
        [text.split() for text in row.locator(".group").all_text_contents()]
        for row in page.locator("#patterns tbody tr").all()
    ]
    assert sorted(shown) == [
        [["10"], ["30"], ["70"]],
        [["10"], ["30"], ["80"]],
        [["30"], ["70", "80"]],
    ]


def test_a_page_says_when_it_shows_only_the_best(show, rules, monkeypatch):
    monkeypatch.setattr(pages, "MOST_PATTERNS", 5)
    page = show(rules)
    assert f"only the best 5 of the {len(rules)} rules" in page.inner_text("#cut")
    assert page.evaluate(ROWS) == [0, 1, 2, 3, 4]


def test_no_rules_gives_advice(show, fixtures):
    page = show(arffmine.rules(fixtures / "baskets.csv", min_support=0.95), PHONE)
    assert page.inner_text("h1") == "No rules in baskets.csv"
    assert "6 in 9" in page.inner_text("#nothing")  # bread and chip, the commonest pair


def test_results_that_lack_some_counts(show, rules, fixtures, tmp_path):
    rules[:1].save(tmp_path / "one.csv")
    assert show(arffmine.read_result(tmp_path / "one.csv")).inner_text("#matches") == "1 rule"
    report = arffmine.read_report(str(arffmine.apriori(fixtures / "weather.arff", explorer=True)))
    assert show(report).inner_text("#matches") == "10 rules"
