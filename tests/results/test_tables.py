"""Tables for a paper, a colleague or another library."""

import io
import random
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from awkward import AWKWARD, KINDS, mined
from python_calamine import CalamineWorkbook

import arffmine
from arffmine.results import listing
from arffmine.results.markup import escape_latex, escape_markdown, latex_table, markdown_table
from arffmine.results.notation import read_itemset
from arffmine.results.table import table_of

BASKETS = [["tea", "jam"]] * 3 + [["tea"]]
MARKUP = [*"\\`*_[]()|~$^@<>&#!-+.:;/{}'\", a1", "www.", "http://", "&amp;", "<b>", ":smile:"]


def odd_texts(seed):
    rng = random.Random(seed)
    texts = ("".join(rng.choices(MARKUP, k=rng.randint(1, 6))).strip() for _ in range(1500))
    return list(filter(None, texts))


def test_markdown_and_latex(tmp_path):
    result = arffmine.rules(BASKETS, min_count=1, min_confidence=1)
    for name in ("t.md", "t.tex"):
        result.save(tmp_path / name)
    assert (tmp_path / "t.md").read_text().splitlines() == [
        "| premise | consequence | count | support | confidence | lift |",
        "| --- | --- | ---: | ---: | ---: | ---: |",
        "| {jam} | {tea} | 3 | 0.750 | 1.000 | 1.000 |",
    ]
    assert (tmp_path / "t.tex").read_text().splitlines() == [
        r"\begin{tabular}{llrrrr}",
        r"\hline",
        r"premise & consequence & count & support & confidence & lift \\",
        r"\hline",
        r"\{jam\} & \{tea\} & 3 & 0.750 & 1.000 & 1.000 \\",
        r"\hline",
        r"\end{tabular}",
    ]


def test_a_markdown_reader_sees_the_text_and_no_markup():
    reader = pytest.importorskip("markdown_it").MarkdownIt().enable(["table", "strikethrough"])

    def texts_in(markdown, kinds):
        tokens = reader.parse(markdown)
        assert {token.tag for token in tokens} == {"", *kinds}
        runs = [token.children for token in tokens if token.type == "inline"]
        assert {part.type for run in runs for part in run} == {"text"}
        return ["".join(part.content for part in run) for run in runs]

    texts = odd_texts(0)
    table = "".join(markdown_table(texts[:1], zip(texts[1:])))
    assert texts_in(table, ["table", "thead", "tbody", "tr", "th", "td"]) == texts
    assert texts_in("\n\n".join(map(escape_markdown, texts)), ["p"]) == texts


def test_ordinary_text_is_left_readable():
    plain = ["fisher_p_bh", "-0.5", "12:30", "<{a}{b}>", "R&D", "1.5"]
    assert list(map(escape_markdown, plain)) == plain


def test_latex_is_left_with_no_sign_that_it_would_act_on():
    own = r"\\[{}$&#%_]|\\text[a-z]+\{\}|\\texttt\{\\char34\}|\{[\[*]?\}"
    for text in odd_texts(1):
        assert not re.search(
            r"""[\\{}$&#%_~^<>|"`\[*]|--|''|,,""", re.sub(own, " ", escape_latex(text))
        )
    assert r"\textbackslash{}input\{x\} & 5\% \\" + "\n" in latex_table(
        "ab", [[r"\input{x}", "5%"]]
    )


def test_a_workbook_has_numbers_as_numbers_and_no_formula():
    result = mined("rules", AWKWARD)
    notes = np.resize(
        np.array(["=1+1", "<r><t>x</t></r>", "http://a.b", "007"], object), len(result)
    )
    result = result.part(result.listing.with_columns({"note": notes}))
    packed = b"".join(result.render("xlsx"))
    book = CalamineWorkbook.from_filelike(io.BytesIO(packed))
    header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    for rule, row in zip(
        result, (dict(zip(header, row, strict=True)) for row in rows), strict=True
    ):
        assert (read_itemset(row["premise"]), row["note"]) == (rule.premise, rule.note)
        assert (row["count"], row["lift"]) == (rule.count, pytest.approx(rule.lift))
        assert row["conviction"] == (
            "inf" if rule.confidence == 1 else pytest.approx(rule.conviction)
        )
    sheet = ZipFile(io.BytesIO(packed)).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet and b"hyperlink" not in sheet


def test_too_many_rows_for_a_sheet_are_refused_at_once(tmp_path):
    result = arffmine.itemsets([list(range(21))], min_count=1)
    with pytest.raises(arffmine.LimitError, match="1,048,576 rows"):
        result.save(tmp_path / "t.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", KINDS)
def test_arrow_and_parquet_agree_with_the_frame(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "BLOCK_CELLS", 200)
    result = mined(kind, [name for name in AWKWARD if name != "\udcff"])
    result.save(tmp_path / "t.parquet")
    frame, table = result.to_pandas(), result.to_arrow()
    table.validate(full=True)

    def tuples(value):
        return tuple(map(tuples, value)) if isinstance(value, list) else value

    for columns in (table.to_pydict(), pq.read_table(tmp_path / "t.parquet").to_pydict()):
        got = pd.DataFrame({name: list(map(tuples, cells)) for name, cells in columns.items()})
        pd.testing.assert_frame_equal(got, frame, check_exact=True)
    items = table.schema[0].type.value_type
    assert pa.types.is_dictionary(items.value_type if "sequence" in kind else items)
    assert result[:0].to_arrow().schema.names == list(frame)


def test_half_a_surrogate_pair_is_spelled_out_in_arrow():
    assert mined("itemsets", ["\udcff"]).to_arrow()["items"].to_pylist() == [["\\udcff"]]


@pytest.mark.parametrize("seed", range(3))
def test_the_frames_of_mlxtend(seed):
    theirs = pytest.importorskip("mlxtend.frequent_patterns")
    flags = pd.DataFrame(np.random.default_rng(seed).random((32, 4)) < 0.6, columns=list("abcd"))
    flags["always"] = True
    itemsets = theirs.apriori(flags, min_support=0.125, use_colnames=True)
    with np.errstate(all="ignore"):
        rules = theirs.association_rules(itemsets, min_threshold=0.51)

    def in_order(frame):
        sets = frame.select_dtypes(object).map(sorted).astype(str)
        return frame.loc[sets.sort_values(list(sets)).index].reset_index(drop=True)

    for frame, ours in [
        (itemsets, arffmine.itemsets(flags, min_support=0.125)),
        (rules, arffmine.rules(flags, min_support=0.125, min_confidence=0.51)),
    ]:
        pd.testing.assert_frame_equal(in_order(ours.to_pandas(style="mlxtend")), in_order(frame))


@pytest.mark.parametrize(("kind", "style"), [("sequences", "mlxtend"), ("rules", "arules")])
def test_a_style_that_does_not_fit_is_refused(kind, style):
    with pytest.raises(arffmine.OptionError, match="style"):
        mined(kind, "ab").to_pandas(style=style)


@pytest.mark.parametrize("name", ["t.doc", "t.tsv", "t.png", "t.yaml.gz"])
def test_an_unknown_extension_is_not_taken_for_text(name, tmp_path):
    result = arffmine.itemsets(BASKETS, min_count=1)
    with pytest.raises(arffmine.OptionError, match=r"End the name in one of \.txt, \.csv"):
        result.save(tmp_path / name)
    assert not list(tmp_path.iterdir())
    result.save(tmp_path / "t.doc", "text")
    result.save(tmp_path / "plain")
    assert (tmp_path / "t.doc").read_text() == (tmp_path / "plain").read_text() == str(result)


@pytest.mark.parametrize(("count", "total", "shown"), [(13, 16, "0.813"), (247, 2000, "0.124")])
def test_a_half_rounds_up(count, total, shown):
    result = arffmine.itemsets([["a"]] * count + [[]] * (total - count), min_count=1)
    assert str(result).split()[-1] == next(table_of(result.listing).rows)[-1] == shown
