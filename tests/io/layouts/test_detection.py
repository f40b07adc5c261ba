"""The same baskets as people type them, and the files that must not be guessed at."""

import gzip

import pytest
from contents import baskets_in, sequences_in, table_in

import arffmine
from arffmine.io.load import load
from arffmine.io.options import ReadOptions

BASKETS = [
    ["beer", "bread", "chip", "egg"],
    ["beer", "bread", "chip", "egg", "popcorn"],
    ["bread", "chip", "egg"],
    ["beer", "bread", "chip", "egg", "milk", "popcorn"],
    ["beer", "bread", "milk"],
    ["beer", "bread", "egg"],
    ["bread", "chip", "milk"],
    ["bread", "butter", "chip", "egg", "milk"],
    ["butter", "chip", "egg"],
]
ITEMS = sorted({item for basket in BASKETS for item in basket})


def each(line, top=""):
    return top + "".join(f"{line(n, basket)}\n" for n, basket in enumerate(BASKETS, 1))


def padded(basket):
    return ",".join(basket + [""] * (6 - len(basket)))


def pairs(line, top=""):
    return each(lambda n, basket: "\n".join(line.format(n, item) for item in basket), top)


def flags(yes, no, id="", top=""):
    def line(n, basket):
        return id.format(n) + ",".join(yes if item in basket else no for item in ITEMS)

    return each(line, top + ",".join(ITEMS) + "\n")


RAGGED = each(lambda n, b: ",".join(b))
FORMS = {
    "ragged": RAGGED,
    "semicolons": RAGGED.replace(",", ";"),
    "tabs": RAGGED.replace(",", "\t"),
    "spaced commas": RAGGED.replace(",", " , "),
    "blank lines": "\n" + RAGGED.replace("\n", "\r\n\r\n"),
    "title": "Corner shop sales\n\n" + RAGGED,
    "comments": "# Exported: 2024\n# Source: till\n" + RAGGED,
    "sep line": "sep=;\n" + RAGGED.replace(",", ";"),
    "one header cell": "Items\n" + RAGGED,
    "padded": each(lambda n, b: padded(b)),
    "counting header": each(lambda n, b: padded(b), "0,1,2,3,4,5\n"),
    "pandas index": each(lambda n, b: f"{n - 1},{padded(b)}", ",0,1,2,3,4,5\n"),
    "slots": each(lambda n, b: padded(b), "Item1,Item2,Item3,Item4,Item5,Item6\n"),
    "R names": each(lambda n, b: padded(b), "V1,V2,V3,V4,V5,V6\n"),
    "count first": each(
        lambda n, b: f"{len(b)},{padded(b)}", "Item(s),Item 1,Item 2,Item 3,Item 4,Item 5,Item 6\n"
    ),
    "id and slots": each(lambda n, b: f"T{n},{padded(b)}", "TID,i1,i2,i3,i4,i5,i6\n"),
    "leading id": each(lambda n, b: f"T{n}00," + ",".join(b)),
    "leading number": each(lambda n, b: f"{n * 7}," + ",".join(b)),
    "id and spilled list": each(lambda n, b: f"C{n}," + ", ".join(b), "id,items\n"),
    "id and list": each(lambda n, b: f'C{n},"{", ".join(b)},"', "id,items\n"),
    "id and list, no header": each(lambda n, b: f'{n},"{", ".join(b)}"'),
    "id and list, odd names": each(lambda n, b: f'{n},"{", ".join(b)}"', "Kunde,Waren\n"),
    "id tab list": each(lambda n, b: f"C{n}\t{', '.join(b)}", "TID\tItems bought\n"),
    "semicolon list": each(lambda n, b: f"{n},{';'.join(b)}", "id,items\n"),
    "python list": each(lambda n, b: f'{n},2024-01-0{n},"{b}"', "order_id,date,products\n"),
    "arules list": each(lambda n, b: f'"{{{",".join(b)}}}",{n}', "items,transactionID\n"),
    "quoted line": each(lambda n, b: f'"{",".join(b)}"'),
    "pairs": pairs("{},{}", "ID,Item\n"),
    "pairs, no header": pairs("{},{}"),
    "pairs, item first": pairs("{1},{0}", "Product Name,Order ID\n"),
    "pairs, twice": pairs("{0},{1}\n{0},{1}", "ID,Item\n"),
    "pairs, two files joined": pairs("{},{}", "ID,Item\n").replace("\n5,", "\nID,Item\n5,", 1),
    "invoice": pairs('{0},2024-01-0{0},"{1}",2', "InvoiceNo,Date,Description,Qty\n"),
    "invoice, titled and totalled": "Sales report,,\n,,\n"
    + pairs("{},{},2", "Invoice,Item,Qty\n")
    + "Total,,70\n",
    "pairs, NA ids": pairs("{},{}", "ID,Item\n") + "NA,beer\nNA,egg\n",
    "invoice, with units": pairs("C{},{},2", "Invoice,Item,Qty\n,,pcs\n"),
    "fenced": f"```csv\n{RAGGED}```\n",
    "list among other columns": each(lambda n, b: f'{n},"{",".join(b)}",ok', "id,items,note\n"),
    "any mark": flags("x", ""),
    "sim/nao": flags("Sim", "não"),
    "S/N": flags("S", "N"),
    "quantities": flags("3", "0", "{},", "order,")
    .replace("\n", ",0,0,0,0\n")
    .replace("0,0,0,0", "w,x,y,z", 1),
    "own name": each(
        lambda n, b: f"{n}," + ",".join(i if i in b else "no" for i in ITEMS),
        f"id,{','.join(ITEMS)}\n",
    ),
    "odd header": each(lambda n, b: padded(b), "one,two,three,four,five,six\n"),
    "pairs, code and name": pairs("{0},{1}, x{1:.3}", "Invoice,Item,SKU\n").replace(" x", ""),
    "pairs, odd names": pairs("{},{}", "Zettel,Sache\n"),
    "leading date": each(lambda n, b: f"{n % 3 + 1}/1/2000," + ",".join(b)),
    "id, size and items": each(lambda n, b: f"{n},{len(b)}," + ",".join(b)),
    "MovieLens": pairs("{}::{}::5"),
    "1.00/0.00": flags("1.00", "0.00"),
    "0/1": flags("1", "0"),
    "0/1 with id": flags("1", "0", "{},", "tid,"),
    "0/1 with names": flags("1", "0", "name {},", "who,"),
    "0/1 with index": flags("1.0", "0.0", "{},", ","),
    "t/?": flags("t", "?"),
    "1/blank": flags("1", ""),
    "True/FALSE": flags("True", "FALSE"),
    "Yes/no": flags("Yes", "no", "C{},", "Customer,"),
}


@pytest.fixture
def read(tmp_path):
    def run(text, name="data.csv", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(tmp_path / name, ReadOptions(**options))

    return run


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_lectures_baskets(read, form):
    assert baskets_in(read(FORMS[form])) == BASKETS


@pytest.mark.parametrize(
    "name", ["baskets.csv", "baskets.dat", "lists.csv", "pairs.csv", "onehot.csv"]
)
def test_fixtures(fixtures, name):
    assert baskets_in(load(fixtures / name)) == BASKETS


def test_other_encodings_and_gzip(read):
    text = RAGGED.replace("chip", "jalapeño")
    expected = baskets_in(read(text))
    assert "jalapeño" in expected[0]
    for raw in text.encode("utf-16"), text.encode("cp1252"), text.encode("utf-8-sig"):
        assert baskets_in(read(raw)) == expected
    assert baskets_in(read(gzip.compress(text.encode()), "data.CSV.gz")) == expected


DOUBTS = [
    (each(lambda n, b: f"{'ABCDEFGHI'[n - 1]}nn," + ",".join(b)), {"id": ("1",)}),
    (each(lambda n, b: " ".join(b)), {"separator": "space"}),
    (each(lambda n, b: f"{n},{' '.join(b)}", "id,items\n"), {"item_separator": "space"}),
    (flags("in", "out"), {"present": "in"}),
    (
        pairs("{0},{1},x{0}{1}", "Invoice No,Item Name,SKU\n") + "1,egg,x1egg\n",
        {"item": ("Item Name",)},
    ),
    ("a,b\n" + "".join(sorted(pairs("{1},{0}").splitlines(True))), {"id": ("b",), "item": ("a",)}),
]


@pytest.mark.parametrize(("text", "meant"), DOUBTS, ids=range(len(DOUBTS)))
def test_a_question_offers_the_meant_reading_and_only_ones_that_work(read, text, meant):
    with pytest.raises(arffmine.AmbiguityError) as question:
        read(text)
    offers = question.value.readings
    assert len(offers) > 1
    results = [read(text, **offer.keywords) for offer in offers]
    at = next(at for at, offer in enumerate(offers) if meant.items() <= offer.keywords.items())
    assert sorted(baskets_in(results[at])) == sorted(BASKETS)
    assert offers[at].example.startswith("{beer, bread, chip, egg")
    assert all(f"{name}={value!r}" in str(question.value) for name, value in meant.items())


def test_numbers_that_count_up_are_ids_only_in_a_long_comma_separated_file(read):
    text = "".join(f"{n},{n % 3 + 1},{n % 3 + 2 + n % 2}\n" for n in range(1, 21))
    assert baskets_in(read(text))[:2] == [["2", "4"], ["3", "4"]]
    for doubtful, name in ("1 2 5\n2 4\n3 4 5\n", "a.dat"), ("1,2,5\n2,4\n3,4,5\n", "a.csv"):
        with pytest.raises(arffmine.AmbiguityError, match="none"):
            read(doubtful, name)
    assert baskets_in(read("1 2 5\n2 4\n2 3\n1 2 4\n", "a.dat"))[1] == ["2", "4"]


def test_items_named_like_ids_or_slots_stay_items(read):
    han = "I1,I2,I5\nI2,I4\nI2,I3\nI1,I2,I4\nI1,I3\n"
    assert baskets_in(read(han))[0] == ["I1", "I2", "I5"]
    assert baskets_in(read(han.replace("I", "item")))[0] == ["item1", "item2", "item5"]


def test_na_and_none_are_items_and_ids_keep_their_digits(read):
    text = "id,item\n007,NA\n7,None\n12345678901234567890,007\n12345678901234567891,7\n007,null\n"
    assert baskets_in(read(text)) == [["NA", "null"], ["None"], ["007"], ["7"]]


def test_a_description_with_a_comma_is_one_item(read):
    text = 'id,description\n1,"SALT, FINE"\n1,TEA\n2,TEA\n2,"MUG, RED"\n3,"SALT, FINE"\n'
    assert baskets_in(read(text))[0] == ["SALT, FINE", "TEA"]


def test_the_note_says_what_was_understood_and_skipped(read, caplog):
    read("id,item,qty\n1,tea,2\n,jam,1\n1,Tea,1\n2,,1\n")
    (message,) = caplog.messages
    assert (
        "pairs (header, id 'id', item 'item'): 4 rows, 2 baskets (1 with no items), 1 item"
        in message
    )
    assert "Skipped 1 row with no id; the column 'qty'." in message
    assert "'tea' is counted as 'Tea'" in message


def test_a_table_is_typed_by_whole_columns(read):
    rows = [f"{n},{n / 2},00{n % 2},{10**19 + n},{'ab'[n % 2]}\n" for n in range(1500)]
    data = read("late,half,code,long,word\n" + "".join(rows) + "x,NA,1,1,NA\n")
    assert [a.kind for a in data.attributes] == ["nominal", "numeric", *["nominal"] * 3]
    assert table_in(data)[1] == ["1", 0.5, "001", "10000000000000000001", "b"]
    assert table_in(data)[-1] == ["x", None, "1", "1", "NA"]


@pytest.mark.parametrize(
    "text",
    [
        "age,student,buys\nyouth,no,no\nyouth,no,no\nsenior,yes,yes\nmiddle,no,yes\n",
        "q1,q2,q3\nlow,low,high\nhigh,low,mid\nmid,mid,low\nlow,high,high\n",
        "id,colour,size\n1,red,3\n2,blue,4\n3,red,3\n4,red,5\n",
        "day,outlook,play\nD1,sunny,no\nD2,rain,yes\nD3,rain,yes\nD4,sunny,no\n",
        "x1,x2,x3\n1.5,2.5,3\n2.5,1.5,4\n3,4,1.5\n4,3,2.5\n",
    ],
)
def test_tables_stay_tables(read, text):
    data = read(text)
    assert (data.names, len(data)) == (text.split("\n")[0].split(","), 4)


def test_decimal_commas_and_wekas_quotes(read):
    assert table_in(read("a;b\n1,5;x\n2,25;y\n")) == [[1.5, "x"], [2.25, "y"]]
    assert table_in(read("a;b\n1,5;1.286\n-2,25;7\n")) == [[1.5, 1286], [-2.25, 7]]
    assert table_in(read('a,b\n"1,286.5","1,286"\n2,7\n')) == [[1286.5, "1,286"], [2, "7"]]
    wekas = "size,kind\n1,'a, b'\n2,'it\\'s'\n3,?\n"
    assert table_in(read(wekas)) == [[1, "a, b"], [2, "it's"], [3, None]]


def test_events_are_seen_by_their_names(read):
    data = read("customer,day,product\n1,2,b\n1,1,a\n2,1,a\n1,2,c\n")
    assert sequences_in(data) == {"1": [["a"], ["b", "c"]], "2": [["a"]]}


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        ("", {}, "no data"),
        (
            "a,b\n1,x\n2,y,z\n" + "3,x\n" * 9,
            {"layout": "table"},
            "line 3: Expected 2 cells.*found 3",
        ),
        ("a,b,c\n1,x,y\n2,y\n" + "3,x,y\n" * 9, {}, "line 3: Expected 3 cells.*found 2"),
        ('id,item\n1,"tea\n1,jam\n2,"ham"\n', {}, "line 2: A quote is never closed"),
        ('id,item\n1,tea\n1,"jam\n', {}, "line 3: A quote is never closed"),
        (
            flags("1", "0").replace("\n0,1,0,1,0,1", "\n0,1,0,1,0,oops"),
            {},
            "line 8: 'oops' under 'milk'",
        ),
        ("a,a\n1,x\n2,y\n", {}, "2 columns are named 'a'"),
        ("id,item\n1,a\n", {"item": "itme"}, "Did you mean 'item'"),
        ("id,item\n1,a\n", {"id": "id", "item": "id"}, "different columns"),
    ],
)
def test_faults_name_their_place(read, text, options, problem):
    with pytest.raises(arffmine.ArffmineError, match=problem):
        read(text, **options)


@pytest.mark.parametrize(
    ("name", "options", "baskets", "items", "counts"),
    [
        ("bakery_id_then_items.csv", {}, 1000, 50, {"22": 108}),
        ("dvdtrans.csv", {}, 10, 9, {"Patriot": 7}),
        ("groceries_head3000.csv", {}, 3000, 166, {"whole milk": 769}),
        ("grocery_numeric_header.csv", {}, 20, 11, {"BREAD": 13}),
        ("onehot_bom_tid.csv", {}, 29, 6, {"textbook": 18}),
        ("online_retail_day_noids.csv", {"id": "InvoiceNo", "item": "StockCode"}, 136, 1348, {}),
        ("online_retail_day_noids.csv", {"id": "InvoiceNo", "item": "Description"}, 136, 1340, {}),
        ("long_id_string.arff", {"id": "Transaction_ID", "item": "Item"}, 6, 6, {"Hot": 4}),
    ],
)
def test_published_files(shared, name, options, baskets, items, counts):
    data = load(shared / "real" / "files" / name, ReadOptions(**options))
    assert (len(data), len(data.labels)) == (baskets, items)
    assert counts.items() <= dict(zip(data.labels, data.item_counts, strict=True)).items()


@pytest.mark.parametrize("name", ["chess", "Groceries"])
def test_benchmark_files_keep_every_item(shared, name):
    path = shared / "data" / f"{name}.dat.gz"
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    assert baskets_in(load(path)) == [sorted(set(line.split())) for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        each(lambda n, basket: f"T{n}: {', '.join(basket)}"),
        each(lambda n, basket: f"T{n} = {{{', '.join(basket)}}}"),
        each(lambda n, basket: f"{n}. {', '.join(basket)}"),
        each(lambda n, basket: f"{n} {', '.join(basket)}", "TID Items\n"),
        each(lambda n, basket: f"{{{', '.join(basket)}}}"),
        each(lambda n, basket: f"{basket},"),
        each(lambda n, basket: f"| {n} | {', '.join(basket)} |", "| TID | Items |\n|---|---|\n"),
        each(lambda n, basket: f"{n}," + ",1\n,".join(basket) + ",1", "Invoice,Product,Qty\n"),
        each(
            lambda n, basket: "".join(f"{n},{item},1\n" for item in basket) + "Subtotal,,9",
            "Invoice,Product,Qty\n",
        ),
    ],
)
def test_baskets_from_slides_and_sheets(text, tmp_path):
    (tmp_path / "notes.txt").write_text(text)
    assert baskets_in(arffmine.read(tmp_path / "notes.txt")) == BASKETS


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "12 eggs,milk\n6 eggs\nmilk,6 eggs,tea\n",
            {},
            ["12 eggs|milk", "6 eggs", "6 eggs|milk|tea"],
        ),
        ("order,jam,tea\n1,2,0\n2,1,3\n3,0,1\n", {"layout": "onehot"}, ["jam", "jam|tea", "tea"]),
        (
            "car,age,apps\nyes,,a;b\nno,old,a\nno,old,b\n",
            {"item_separator": ";"},
            ["apps=a|apps=b|car=yes", "age=old|apps=a", "age=old|apps=b"],
        ),
    ],
)
def test_quantities_and_lists_of_answers(text, options, expected, tmp_path):
    (tmp_path / "data.csv").write_text(text)
    data = arffmine.read(tmp_path / "data.csv", **options)
    assert ["|".join(basket) for basket in baskets_in(data)] == expected


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("none,5\nsome,3\ntotal,8", 2),
        ("none,5\nsome,3\ntotal,2", 3),
        ("total,1\nsome,3\ntotal,4", 3),
    ],
)
def test_total_may_be_a_label(rows, kept, tmp_path):
    (tmp_path / "data.csv").write_text(f"cover,hours\n{rows}\n")
    assert len(arffmine.read(tmp_path / "data.csv", layout="table")) == kept


def test_quantities_are_not_taken_for_ids(tmp_path):
    import pandas as pd

    (tmp_path / "data.csv").write_text("jam,tea\n1,1\n2,0\n0,1\n3,1\n")
    data = arffmine.read(tmp_path / "data.csv", layout="onehot")
    assert baskets_in(data) == [["jam", "tea"], ["jam"], ["tea"], ["jam", "tea"]]
    table = pd.crosstab(pd.Series([1, 1, 2, 2]), pd.Series(list("abaa")))
    assert baskets_in(arffmine.read(table)) == [["a", "b"], ["a"]]
