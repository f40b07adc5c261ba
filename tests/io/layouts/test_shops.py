"""What shops export: returns, chosen lines, codes for names, and several files."""

import subprocess
import sys

import pandas as pd
import pytest
from contents import baskets_in, sequences_in, table_in

import arffmine
from arffmine.io.load import load_baskets, load_by
from arffmine.io.options import ReadOptions

LINES = """Invoice,Product,Quantity,Price,Country,Date
1,mug,2,3.5,France,2024-01-30
1,tray,1,0,France,2024-01-30
2,mug,1,3.5,Spain,2024-02-01
2,lamp,0,9,Spain,2024-02-01
3,lamp,1,9,"Korea, South",2024-02-02
C4,mug,-2,3.5,France,2024-02-03
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def bought(source, **options):
    return [" ".join(basket) for basket in baskets_in(load_baskets(source, ReadOptions(**options)))]


@pytest.mark.parametrize("minus", ["-2", "(2)", "2-", "\u22122", "-2.0"])
def test_a_return_is_no_purchase(file, caplog, minus):
    assert bought(file(LINES.replace("-2,", f"{minus},"))) == ["mug tray", "mug", "lamp"]
    assert "2 lines with 'Quantity' of zero or less; 1 id with only such lines" in caplog.text


def test_quantities_may_be_named_or_ignored(file):
    assert bought(file(LINES), quantity="none") == ["mug tray", "lamp mug", "lamp", "mug"]
    assert bought(file(LINES), quantity="price") == ["mug", "lamp mug", "lamp", "mug"]


def test_an_unnamed_column_with_a_late_return_is_asked_about(file):
    rows = "".join(f"{n // 2},{'ab'[n % 2]}{n % 7},{n % 3 + 1}\n" for n in range(2400))
    path = file(f"order,item,zz\n{rows}9999,a1,-1\n")
    with pytest.raises(arffmine.AmbiguityError) as question:
        bought(path)
    offers = [reading.keywords for reading in question.value.readings]
    assert offers == [{"quantity": "zz"}, {"quantity": "none"}]
    assert [len(bought(path, **keywords)) for keywords in offers] == [1200, 1201]


@pytest.mark.parametrize(
    ("keep", "expected"),
    [
        ("Country = France", ["mug tray"]),
        ("country=france, Price > 0", ["mug"]),
        (["Country != France", "Price >= 9.0"], ["lamp"]),
        ("Country = Korea, South", ["lamp"]),
        ("Country = France|Spain, Product != tray", ["mug", "mug"]),
        ("Date >= 2024-02-01", ["mug", "lamp"]),
        ("Invoice = 2.0", ["mug"]),
    ],
)
def test_keep(file, keep, expected):
    assert bought(file(LINES), keep=keep) == expected
    assert bought(pd.read_csv(file(LINES)), keep=keep) == expected


@pytest.mark.parametrize(
    ("keep", "problem"),
    [
        ("Country = Frnce", "Did you mean 'France'"),
        ("Land = France", "no column 'Land'"),
        ("France", "needs conditions"),
        ("Country > 3", "cannot compare 'France'"),
        ("Price > 99", "No row meets"),
    ],
)
def test_keep_says_what_is_wrong(file, keep, problem):
    with pytest.raises(arffmine.ArffmineError, match=problem):
        bought(file(LINES), keep=keep)


def test_keep_in_the_other_layouts(file, fixtures):
    assert bought(
        file("shop,a,b,c\nx,1,0,1\ny,0,1,1\nx,0,1,0\n"), keep="shop=x", layout="onehot"
    ) == ["a c", "b"]
    assert bought(file("shop,item1,item2\nx,a,b\ny,b,\nx,c,\n"), keep="shop=x") == ["a b", "c"]
    rainy = arffmine.read(fixtures / "weather.arff", keep="outlook = rainy")
    assert [row[0] for row in table_in(rainy)] == ["rainy"] * 5
    events = arffmine.read(file(LINES), id="Country", time="Date", item="Product", keep="Price<9")
    assert sequences_in(events) == {"France": [["mug", "tray"]], "Spain": [["mug"]]}


VISITS = "Member,Date,Item\n11,1/2/2024,tea\n12,1/2/2024,jam\n11,1/2/2024,jam\n11,2/1/2024,bun\n"


def test_a_customer_and_a_date_make_a_basket(file, cli):
    path = file(VISITS)
    assert bought(path) == bought(path, id=["Member", "Date"]) == ["jam tea", "jam", "bun"]
    assert list(load_baskets(path).ids) == ["11, 1/2/2024", "12, 1/2/2024", "11, 2/1/2024"]
    assert bought(path, id="Member", item="Item") == ["bun jam tea", "jam"]
    assert cli("convert", path).out.endswith("@data\n?,t,t\n?,t,?\nt,?,?\n")
    for miner in "apriori", "fpgrowth":
        assert "tea=t" in cli(miner, path).out


def test_names_from_a_second_table(file, caplog):
    orders = file("order_id,product_id\n1,1\n1,2\n2,1\n2,3\n3,4\n3,5\n")
    names = file("aisle,id,name\n2,1,Tea\n2,2,Jam\n1,3,Bun\n3,4,Bun\n", "names.csv")
    assert bought(orders, names=names) == ["Jam Tea", "Bun (3) Tea", "5 Bun (4)"]
    assert "no name for '5'" in caplog.text
    assert bought([[1, 2], [2]], names={1: "tea", 2: "jam"}) == ["jam tea", "jam"]
    with pytest.raises(arffmine.DataError, match="None of the items"):
        bought([["x"]], names=names)


def test_letter_case(file):
    text = "Milk,A,a\nmilk,MILK,85a\nmilk,85A\n"
    assert bought(file(text)) == ["A a milk", "85a milk", "85A milk"]
    assert bought([line.split(",") for line in text.split()]) == bought(file(text))
    assert bought(file(text), case_sensitive=True)[1] == "85a MILK milk"
    table = arffmine.read(file("drink,n\nMilk,1\nmilk,2\n"), layout="table")
    assert table.attributes[0].labels == ("Milk", "milk")


def test_each_basket_has_its_value_in_a_column_that_is_set_aside(file, fixtures):
    data, shops = load_by(file(LINES), ReadOptions(), "country")
    assert [shops.texts[code] for code in shops.codes] == ["France", "Spain", "Korea, South"]
    assert (list(data.ids), data.labels) == (["1", "2", "3"], ["lamp", "mug", "tray"])
    table, plays = load_by(fixtures / "weather.arff", ReadOptions(), "play")
    assert ("play" in table.names, int((plays.codes == 0).sum())) == (False, 5)
    with pytest.raises(arffmine.DataError, match="basket '1' has both"):
        load_by(file(LINES), ReadOptions(), "Price")


def test_files_keep_their_own_separators_and_share_their_spelling(file):
    parts = [file("milk,jam\nmilk,egg,tea\nmilk\n", "a"), file("Milk;jam\n", "b"), file("", "c")]
    assert bought(parts) == ["jam milk", "egg milk tea", "milk", "jam milk"]


def test_ids_in_several_files(file):
    north, south = file("bill,item\n1,a\n2,b\n2,c\n", "n.csv"), file("bill,item\n1,c\n", "s.csv")
    with pytest.raises(arffmine.AmbiguityError, match="ids='separate'"):
        bought([north, south])
    assert bought([north, south], ids="separate") == ["a", "b c", "c"]
    assert bought([north, south], ids="shared") == ["a c", "b c"]
    assert bought([north, file("bill;item\n2;d\n3;a\n")]) == ["a", "b c d", "a"]  # cut in two


def test_tables_in_several_files(file):
    parts = [file("sky,heat\nsun,30\nfog,\nsun,25\n", "a.csv"), file("heat,sky\n9,rain\n", "b.csv")]
    assert table_in(arffmine.read(parts)) == [["sun", 30], ["fog", None], ["sun", 25], ["rain", 9]]


def test_several_files_need_no_dask(file):
    parts = [file("a,b\nb\n", "part-00000"), file("b,c\n", "part-00001")]
    script = (
        "import sys, arffmine; sys.modules['dask'] = sys.modules['distributed'] = None; "
        "print(arffmine.itemsets(['part-00000', 'part-00001'], min_count=3)[0].count)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=parts[0].parent, capture_output=True)
    assert done.stdout.strip() == b"3", done.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2 3:12:2 4 6\n2 4:9:5 4\n", ["1 2 3", "2 4"]),
        ("@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=jam\n1 2\n2\n", ["jam tea", "jam"]),
        ("1[1] 2[4] -1 3[10] -1 -2 SUtility:15\n", ["1 2", "3"]),
        ("CID Time Items\n2 3/15 20,30\n2 3/20 40\n3 3/15 20\n", ["20 30", "40", "20"]),
        (
            "".join(f"  {n} {n} {i}\n" for n in range(1, 9) for i in [3, 7, 9][: n % 3 + 1]),
            (["3 7", "3 7 9", "3"] * 3)[:8],
        ),
    ],
)
def test_the_forms_of_other_miners(file, text, expected):
    assert bought(file(text, "data.txt")) == expected


def test_a_report_is_not_mined(fixtures):
    for name in "weka_apriori.txt", "weka36_fpgrowth.txt":
        with pytest.raises(arffmine.errors.WekaReportError, match="arffmine convert"):
            arffmine.read(fixtures / name)


def test_as_a_frame(file):
    assert arffmine.read(file(LINES)).to_pandas().values.tolist()[0] == ["1", ("mug", "tray")]
    frame = arffmine.read(file(VISITS), date_order="dmy").to_pandas()
    assert frame.values.tolist()[0] == ["11", pd.Timestamp(2024, 1, 2), ("bun",)]


def offers(source, **options):
    with pytest.raises(arffmine.AmbiguityError) as question:
        bought(source, **options)
    return [bought(source, **options | dict(one.keywords)) for one in question.value.readings]


@pytest.mark.parametrize("count", [4, 600])
def test_receipts_that_each_shop_numbers_anew(file, count):
    shops = [("North", "tea", "jam"), ("South", "beer", "chips")]
    rows = (f"{s},{n},{i}{n % 3}\n" for s, *goods in shops for n in range(count) for i in goods)
    found = offers(file("Store,Receipt,Item\n" + "".join(rows)))
    assert list(map(len, found)) == [2 * count, count]


def test_keep_takes_a_first_lines_value_for_the_order(file):
    text = "order,country,item\n1,France,tea\n1,,jam\n2,Spain,tea\n2,,bun\n"
    assert bought(file(text), keep="country = France") == ["jam tea"]


def test_keep_takes_a_date_for_the_whole_day(file):
    path = file("order,date,item\n1,2024-01-31 09:30,tea\n2,2024-02-01 00:10,jam\n")
    for keep in "date <= 2024-01-31", "date = 2024-01-31", "date != 2024-02-01":
        assert bought(path, keep=keep, id="order", item="item") == ["tea"]
    with pytest.raises(arffmine.OptionError, match="Did you mean 'France'"):
        bought(file(LINES), keep="Country != Frnace")


def test_keep_remembers_row_numbers_and_may_empty_one_file(file):
    path = file("age,city,pay\n20,N,cash\n25,N,cash\n70,S,card\n75,S,card\n")
    assert arffmine.read(path, keep="age > 60", layout="table").row_numbers.tolist() == [3, 4]
    spain = file("Invoice,Product,Country\n8,mug,Spain\n", "b.csv")
    assert bought([file(LINES), spain], keep="Country = France") == ["mug tray"]


@pytest.mark.parametrize(("name", "odd"), [("Amount", -2), ("Jumlah Pembelian", 0)])
def test_other_names_for_a_quantity_are_asked_about(file, name, odd):
    path = file(f"Invoice,Item,{name}\n1,tea,2\n1,jam,3\n2,tea,2\n3,tea,{odd}\n")
    assert list(map(len, offers(path))) == [2, 3]


def test_one_files_codes_are_not_mixed_with_anothers_names(file):
    both = file("order,sku,description\n1,A1,green tea\n1,B2,plum jam\n2,A1,green tea\n", "a.csv")
    assert offers([both, file("order,sku\n3,B2\n", "b.csv")]) == [["A1 B2", "A1", "B2"]]


def test_a_named_id_is_not_divided_by_dates(file):
    assert bought(file(VISITS), id="Member") == ["bun jam tea", "jam"]


def test_ids_of_python_objects():
    lines = pd.DataFrame({"bill": [7, 7, 9], "item": ["a", "b", "a"]})
    table = pd.crosstab(lines.bill, lines.item, margins=True)
    lists = lines.groupby("bill").item.agg(list)
    for source in table, table.iloc[:2, :2] > 0, lists, lists.to_frame(), lists.to_dict():
        assert list(arffmine.read(source).ids) == ["7", "9"]
    with pytest.raises(arffmine.DataError, match="list of frames"):
        arffmine.read([lines, lines])


@pytest.mark.parametrize(
    "text",
    [
        "10 A, C\n20 B, C\n30 A, B",
        "TID items_bought\nT100 {A, C}\nT200 {B, C}\nT300 {A, B}\n",
        "Object Timestamp Events\nX 1 A,C\nX 2 B,C\nY 1 A,B\n",
        'TID,Items\n1,"A,C"\n2,"B,C"\n3,"A,B"\n',
    ],
)
def test_the_textbooks_tables(file, text):
    assert bought(file(text, "data.txt")) == ["A C", "B C", "A B"]


def test_an_id_and_words_may_be_a_list(file):
    path = file("12,b a\n31,c a\n42,c b\n14,a\n")
    assert offers(path, layout="baskets")[0] == ["a b", "a c", "b c", "a"]
    with pytest.raises(arffmine.AmbiguityError, match="item_separator='space'"):
        bought(path)


def test_a_pandas_header_of_a_blank_and_a_zero(file):
    assert len(arffmine.read(file(",0\nred,0.1\nblue,0.8\ngold,0.1\n"))) == 3


@pytest.mark.parametrize(
    "text", ["items   count  support\n{a}  2  0.5\n", ",support,sets\n0,0.5,frozenset({'a'})\n"]
)
def test_a_printed_result_is_not_mined(file, text):
    with pytest.raises(arffmine.DataError, match="mining result"):
        arffmine.read(file(text))
