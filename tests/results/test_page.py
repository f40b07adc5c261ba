"""The page, driven in a browser. Every test also fails on a console error or a request."""

import csv
import random
import shlex
import shutil
import sys
from types import SimpleNamespace

import pytest
from awkward import AWKWARD, HOSTILE, KINDS, mined

import arffmine
from arffmine.cli.main import main
from arffmine.results.html import held, pages
from arffmine.results.notation import quote_name
from arffmine.wording import shell_line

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
    (row) => Number(row.cells[0].textContent.replace(",", "")) - 1)"""
COPIED = """(selector) => {
    getSelection().selectAllChildren(document.querySelector(selector));
    return getSelection().toString();
}"""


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

    def open_page(result, size=DESKTOP, *, charts=False):
        with pytest.MonkeyPatch.context() as patch:
            if not charts:  # drawing them is most of the time
                patch.setattr(pages, "inline_svg", lambda chart: "")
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
    page.fill("#page", "99")
    page.keyboard.press("Enter")
    assert page.evaluate(ROWS) == order[(len(order) - 1) // 20 * 20 :]
    page.click("#patterns th button:text-is('Premise')")
    assert listed[page.evaluate(ROWS)[0]].premise == min(rule.premise for rule in listed)


def test_filtering(show, rules):
    page = show(rules, charts=True)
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
    assert page.inner_text("#empty") == "Nothing matches these filters."
    assert page.is_hidden("#again")


def test_exact_sides_and_sizes(show, rules):
    page = show(rules)
    page.select_option("#has-consequence", label="bread")
    page.select_option("#sign-consequence", "=")
    assert page.evaluate(ROWS) == rows_where(rules, lambda r: r.consequence == ("bread",))
    page.locator("[name=consequence] .items").nth(1).select_option(label="egg")
    wanted = rows_where(rules, lambda r: set(r.consequence) == {"bread", "egg"})
    assert page.evaluate(ROWS) == wanted
    page.select_option("#size-premise", "= 1")
    assert [] != page.evaluate(ROWS) == [row for row in wanted if len(rules[row].premise) == 1]
    page.click("#clear")
    assert page.locator("[name=consequence] .items").count() == 1
    page.select_option("#size-items", ">= 3")
    assert (
        page.evaluate(ROWS) == rows_where(rules, lambda r: len(r.premise + r.consequence) > 2)[:20]
    )


def test_search_is_by_whole_words_and_marks_them(show):
    names = ["ice cream", "juice", "iceberg", "Crème fraîche", "sour cream", "全脂牛乳", "a=b"]
    page = show(arffmine.itemsets([names], min_count=1, max_length=2))
    for typed, rows, marked in [
        ("ice cream", 7, {"ice cream"}),
        ("ICE", 7, {"ice"}),
        ("iceb", 7, {"iceberg"}),
        ("creme", 7, {"Crème"}),
        ("cream", 13, {"cream"}),
        ("牛乳", 7, {"牛乳"}),
        ("b", 7, {"b"}),
        ("juice sour", 1, {"juice", "sour"}),
        ("ice cream, juice", 1, {"ice cream", "juice"}),
        ("uice", 0, set()),
    ]:
        page.fill("#search", typed)
        found = len(page.evaluate(ROWS)), set(page.locator("#patterns mark").all_inner_texts())
        assert found == (rows, marked), typed


def test_copied_items_stay_apart(show):
    page = show(arffmine.itemsets([["8", "9", "17", "a, b"]], min_count=1, min_length=4))
    assert page.evaluate(COPIED, "#row-0").split("\t")[1] == '{8, 9, 17, "a, b"}'
    page = show(arffmine.sequences([[["8", "9"], ["17"]]], min_count=1, min_length=3))
    assert page.evaluate(COPIED, "#row-0 .side") == "<{8,9}{17}>"


def test_halves_round_as_in_the_text(show):
    """1/16 is exact in binary; 247/2000 is not."""
    result = arffmine.itemsets([["a"]] * 125 + [["b"]] * 247 + [["c"]] * 1628, min_count=1)
    shown = show(result).locator("td[data-title=Support]").all_inner_texts()
    assert shown == [line.split()[-1] for line in str(result).splitlines()[1:]]
    sixteenths = arffmine.rules([["a", "b"]] + [["a"]] * 15, min_count=1, min_confidence=0)
    assert show(sixteenths).inner_text("#row-1 [data-title=Confidence]") == "0.063"


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return download.value.path()


def records(path):
    """Numbers as numbers, since 1e-6 and 0.000001 are one. The details name the filters."""

    def value(cell):
        try:
            return pytest.approx(float(cell))
        except ValueError:
            return cell

    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{name: value(row[name]) for name in row if name != "mined_with"} for row in rows]


def by_command(page, cli):
    for line in page.text_content("#filter-command").splitlines():
        program, *words = shlex.split(line)
        outcome = cli(*words)
        assert (program, outcome.status) == ("arffmine", 0), (line, outcome.err)
    return words[-1]


def patterns_in(path):
    names = ("basket", "item", "segment", "premise", "consequence", "items", "sequence", "count")
    with open(path, encoding="utf-8-sig", newline="") as file:
        return sorted([row.get(name, "") for name in names] for row in csv.DictReader(file))


@pytest.fixture
def in_folder(fixtures, tmp_path, monkeypatch):
    for name in "baskets.csv", "weather.arff", "purchases.csv", "shop.csv", "shop-hierarchy.csv":
        shutil.copy(fixtures / name, tmp_path)
    monkeypatch.chdir(tmp_path)


class Command(str):
    """Saves its page as a result does."""

    def save(self, path):
        name, *words = shlex.split(self)
        assert main([name, "-o", str(path), *words]) == 0


# Sets one filter at random, and keeps it if it drops some rows but not all.
NARROW = """([which, choice]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const controls = all("#filters :is(select, input):not(#measure, :disabled)");
    const control = controls[which % controls.length];
    const pick = (some) => some[choice % some.length];
    const cells = all(`td[data-title="${control.id.slice(4)}" i], td:last-child`);
    const [before, old] = [document.querySelector("#matches").textContent, control.value];
    const set = (value) => {
        control.value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
    };
    if (control.options) set(pick(control.options).value);
    else if (control.id === "search") set(pick(all(".item")).textContent.slice(0, 2));
    else set(pick(cells).textContent);
    if (document.querySelector("#download").disabled) set(old);
    return document.querySelector("#matches").textContent !== before;
}"""


@pytest.mark.usefixtures("in_folder")
@pytest.mark.parametrize(
    "command",
    [
        "rules baskets.csv --min-count 2 --non-redundant --measures bh --sort lift --reverse",
        "rules baskets.csv --min-count 2 --top 30 --sort lift --where 'lift > 1'",
        "rules baskets.csv",
        "rules shop.csv --hierarchy shop-hierarchy.csv --min-count 2",
        "rules weather.arff --min-count 3 --by windy",
        "itemsets baskets.csv --min-count 2 --closed --supporting",
        "sequences purchases.csv --min-count 1 --max-length 3",
        "sequences purchases.csv --rules --test purchases.csv",
        "recommend baskets.csv --baskets baskets.csv --min-count 2",
        "apriori weather.arff -N 50",
        "weka.associations.FilteredAssociator -t weather.arff -- -N 30",
        "gsp weather.arff --id-index outlook --drop temperature,humidity --min-support 0.9",
    ],
)
def test_the_command_gives_the_filtered_rows(show, cli, command):
    page, rng, narrowed = show(Command(command)), random.Random(command), 0
    for _ in range(2):
        for _ in range(5):
            narrowed += page.evaluate(NARROW, [rng.randrange(999), rng.randrange(999)])
        rng.choice(page.locator("#patterns thead button").all()).dispatch_event("click")
        assert patterns_in(by_command(page, cli)) == patterns_in(downloaded(page))
        page.dispatch_event("#clear", "click")
    assert narrowed


@pytest.mark.usefixtures("in_folder")
def test_the_download_is_the_commands_csv_in_the_tables_order(show, cli):
    page = show(Command("rules baskets.csv --min-count 2 --sort support"))
    page.select_option("#has-consequence", label="egg")
    page.select_option("#measure", "conviction")
    page.fill("#bound", "1.1")
    page.click("#patterns th button:text-is('Lift')")
    assert page.inner_text("#filter-command") == (
        "arffmine rules baskets.csv --min-count 2 --where "
        "'consequence has {egg}, conviction >= 1.1' --sort lift -o baskets-filtered.csv"
    )
    mine, theirs = records(downloaded(page)), records(by_command(page, cli))
    assert [row["lift"] for row in mine] == [row["lift"].expected for row in theirs]
    assert len(mine) > 5 and all(row in theirs for row in mine)


@pytest.mark.parametrize("kind", KINDS)
def test_any_name_downloads_as_the_command_saves_it(show, kind, tmp_path):
    """So it stays text in a spreadsheet, and reads back."""
    result = mined(kind, AWKWARD)
    result.save(tmp_path / "saved.csv")
    path = downloaded(show(result))
    assert patterns_in(path) == patterns_in(tmp_path / "saved.csv")
    assert len(arffmine.read_result(shutil.copy(path, tmp_path / "got.csv"))) == len(result)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_awkward_names_reach_the_command_whole(show, cli, tmp_path, monkeypatch, platform):
    names = ["it's $HOME; `x`", '12" pizza', "a, b and c & {d}", "=1+1", "牛乳\\"]
    monkeypatch.chdir(tmp_path)
    with open("odd.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "item"), *((n, x) for n in (1, 2) for x in names)])
    with monkeypatch.context() as patch:
        patch.setattr("arffmine.results.html.command.sys", SimpleNamespace(platform=platform))
        page = show(Command("itemsets odd.csv --layout pairs --min-count 1"))
    for name in names:
        page.select_option("#has-items", label=name)
        if platform == "linux":
            assert patterns_in(by_command(page, cli)) == patterns_in(downloaded(page))
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            where = shell_line(["--where", f"items has {{{quote_name(name)}}}"])
        assert where in page.text_content("#filter-command")


def test_choosing_a_rule_shows_its_table_and_working(show):
    """The lectures' basketball and cereal."""
    both, cereal, ball = [["ball", "cereal"]] * 2000, [["cereal"]] * 1750, [["ball"]] * 1000
    page = show(
        arffmine.rules(both + cereal + ball + [["x"]] * 250, min_count=1, min_confidence=0.5)
    )
    page.click("#row-1 button")
    assert page.inner_text("#reading") == (
        "Of the 3,750 baskets with cereal, 53.3% also have ball. Of all 5,000 baskets, 60% do."
    )
    cells = page.locator("#contingency tbody td").all_inner_texts()
    assert " ".join(cells) == "2,000 1,750 3,750 1,000 250 1,250 3,000 2,000 5,000"
    working = page.locator("#working-lift dd").all_inner_texts()
    assert working == ["0.889", "(ab / a) / (b / n)", "= (2000 / 3750) / (3000 / 5000)"]
    assert page.inner_text("#working-chi_square .value") == "277.778"
    assert page.inner_text("#working-chi_square_p .value") == "2.29e-62"


def test_the_keyboard_and_the_charts_choose_rules(show, rules):
    page = show(rules, charts=True)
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
    page.click("#patterns tbody button")
    places = page.eval_on_selector_all(
        "[data-part=marks] use", "all => all.map(m => m.x.baseVal.value)"
    )
    assert float(page.get_attribute("[data-part=marks] .chosen", "x")) == pytest.approx(max(places))


def test_a_faded_dot_leaves_the_filters_alone(show, rules):
    page = show(rules, charts=True)
    page.fill("#search", "milk")
    before, dot = page.evaluate(ROWS), page.locator("[data-part=marks] .faded").first
    dot.click(force=True)
    assert (page.input_value("#search"), page.evaluate(ROWS)) == ("milk", before)


def test_on_a_phone(show, rules):
    page = show(rules, PHONE, charts=True)
    assert page.locator("#search").bounding_box()["y"] < 0.6 * PHONE["height"]
    assert page.is_hidden("#detail")
    page.click("#row-2 [data-title=Lift]")
    assert page.is_visible("#detail") and page.inner_text("#detail-title") == "Rule 3"
    page.keyboard.press("Escape")
    assert page.is_hidden("#detail")
    page.click("#next")
    assert 0 < page.locator("#row-20").bounding_box()["y"] < PHONE["height"] / 2
    for target, item in (
        ("#patterns .item:text-is('beer')", "beer"),
        ("text:text-is('milk')", "milk"),
    ):
        page.locator(target).last.click()
        having = [row for row, rule in enumerate(rules) if item in rule.premise + rule.consequence]
        assert page.evaluate(ROWS) == having[:20]
        assert 0 <= page.locator("#matches").bounding_box()["y"] < PHONE["height"] / 2


def test_long_names_leave_the_measures_in_view(show):
    long = [f"Hill Farm Organic Greek Yogurt {kind} Low Fat 500 g Tub" for kind in ("Fig", "Plum")]
    page = show(arffmine.rules([[*long, "x" * 90]], min_count=1).evaluate([long]))
    assert page.eval_on_selector("#list .scroll", "box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize("kind", KINDS)
def test_hostile_names_stay_text(show, kind):
    page = show(mined(kind, HOSTILE), PHONE, charts=True)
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
    assert page.locator("#cycles .chosen td").all_inner_texts()[:3] == ["0.5", "5", "6"]


def test_wekas_conviction_is_explained(show, fixtures):
    working = show(arffmine.apriori(fixtures / "weather.arff")).inner_text(
        "#working-weka_conviction"
    )
    assert "1.429" in working and "adds 1 to the 0" in working and "gets ∞" in working


@pytest.mark.usefixtures("in_folder")
@pytest.mark.parametrize(
    ("command", "headings"),
    [
        ("rules baskets.csv --test baskets.csv --measures improvement", "Improvement,Test lift"),
        ("rules weather.arff --by windy", "Segment,Premise,Segment confidence,Difference p"),
        ("recommend baskets.csv --baskets baskets.csv", "Basket,Item,Premise"),
        ("itemsets baskets.csv --min-count 4 --fp-tree --supporting", "Items,Supporting"),
        ("predictive weather.arff -N 5", "Premise,Accuracy"),
        ("hotspot weather.arff", "Premise,Lift"),
        ("tertius weather.arff", "Premise,Confirmation"),
    ],
)
def test_each_job_shows_its_own_columns(show, command, headings):
    shown = (
        show(Command(command), PHONE, charts=True).locator("#patterns thead th").all_inner_texts()
    )
    assert [title for title in shown if title in headings.split(",")] == headings.split(",")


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


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_marks_lead_to_each_reports_differences(show, fixtures, tmp_path, size):
    folder = shutil.copytree(fixtures / "submissions", tmp_path / "class")
    shutil.copy(folder / "no_windy.txt", folder / f"{'long_name_' * 9}&amp;.txt")
    page = show(arffmine.compare(folder, fixtures / "weather.arff", num_rules=5), size)
    assert page.inner_text("h1") == "1 of 5 reports agree"
    marks = page.inner_text("#marks")
    assert "&amp;.txt" in marks and "(without 'windy')" in marks
    page.click("#marks >> text=cut_short.txt")
    page.click(":target >> text=Side by side")
    assert page.locator(":target .beside tbody th").all_inner_texts() == list("===≠≠")
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_sequences_show_their_elements(show, fixtures):
    page = show(arffmine.sequences(fixtures / "purchases.csv", min_support=0.4))
    page.select_option("#size-items", "= 3")
    shown = [
        [text.strip("{}").split(",") for text in row.locator(".group").all_text_contents()]
        for row in page.locator("#patterns tbody tr").all()
    ]
    assert sorted(shown) == [
        [["10"], ["30"], ["70"]],
        [["10"], ["30"], ["80"]],
        [["30"], ["70", "80"]],
    ]


@pytest.mark.usefixtures("in_folder")
def test_a_page_of_a_part_has_the_best_by_each_measure(show, cli, monkeypatch):
    monkeypatch.setattr(held, "MOST_PATTERNS", 10)
    monkeypatch.setattr(held, "BEST_OF_EACH", 3)
    whole = arffmine.rules("baskets.csv", min_count=1, sort="lift", reverse=True)
    page, listed = show(whole), list(whole)
    assert f"only a part of the {len(whole)} rules: the first 10" in page.inner_text("#cut")
    assert page.evaluate(ROWS)[:10] == list(range(10))
    for name, sign in ("lift", -1), ("kulczynski", -1), ("fisher_p", 1):
        page.select_option("#measure", "" if name == "lift" else name)
        page.locator("#patterns thead button").last.click()
        values = [sign * getattr(rule, name) for rule in listed]
        assert [values[row] for row in page.evaluate(ROWS)[:3]] == pytest.approx(sorted(values)[:3])
    page.fill("#search", "popcorn, egg")
    assert len(patterns_in(by_command(page, cli))) == len(
        rows_where(whole, lambda r: {"popcorn", "egg"} <= {*r.premise, *r.consequence})
    )


def test_no_rules_gives_advice(show, fixtures):
    page = show(arffmine.rules(fixtures / "baskets.csv", min_support=0.95), PHONE)
    assert page.inner_text("h1") == "No rules in baskets.csv"
    assert "6 in 9" in page.inner_text("#nothing")  # bread and chip, the commonest pair
    assert "support" not in show(arffmine.rules([["a"]], min_count=99)).inner_text(".facts")


@pytest.mark.parametrize("support", [0.4, 0.9])
def test_a_page_holds_no_rare_item_and_no_folder(tmp_path, monkeypatch, support):
    monkeypatch.setattr(held, "MOST_PATTERNS", 1)
    monkeypatch.setattr(held, "BEST_OF_EACH", 1)
    path = tmp_path / "client-secret" / "people.csv"
    path.parent.mkdir()
    path.write_text("".join(f"tea,{'jam' if n % 2 else 'oats'},p{n}@mail.test\n" for n in range(8)))
    for job in arffmine.itemsets, arffmine.rules, arffmine.apriori, arffmine.fpgrowth:
        job(path, layout="baskets", min_support=support).save(tmp_path / "page.html")
        text = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "people.csv" in text and "mail.test" not in text and "client-secret" not in text


def test_results_that_lack_some_counts(show, rules, fixtures, tmp_path):
    rules[:1].save(tmp_path / "one.csv")
    assert show(arffmine.read_result(tmp_path / "one.csv")).inner_text("#matches") == "1 rule"
    report = arffmine.read_report(str(arffmine.apriori(fixtures / "weather.arff", explorer=True)))
    assert show(report).inner_text("#matches") == "10 rules"
