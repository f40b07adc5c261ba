"""Files that look like tables and are not, and the cell that makes a column nominal."""

import io
import random

import pytest
from contents import baskets_in

import arffmine
from arffmine.io.layouts.names import has_role
from arffmine.io.load import load_baskets
from arffmine.io.options import ReadOptions

GOODS = ["tea", "jam", "bun", "oats", "salt", "soap", "rice", "figs"]
DICE = random.Random(1)
BASKETS = [sorted(DICE.sample(GOODS, DICE.randint(1, 4))) for _ in range(30)]
LINES = [(n, item) for n, basket in enumerate(BASKETS, 1) for item in basket]


def read(header, rows, /, **keywords):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    return load_baskets(io.BytesIO("\n".join(lines).encode()), ReadOptions(**keywords))


def padded(word):
    return [basket + [word] * (4 - len(basket)) for basket in BASKETS]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("V1,V2,V3,V4", padded("NA")),
        ("", padded("NaN")),
        ("", padded("0")),
        ("", [[item if item in basket else "NaN" for item in GOODS] for basket in BASKETS]),
        ("Basket,Contents,,\nItem1,Item2,Item3,Item4", padded("")),
        ("Item1,Item2,Item3,Item4\nfirst,second,third,fourth", padded("")),
        ("Order,Products\nid,items", [(n, ";".join(b)) for n, b in enumerate(BASKETS)]),
        *(("id,kopen", [(n, gap.join(b)) for n, b in enumerate(BASKETS)]) for gap in "+/、"),
    ],
)
def test_padding_second_headers_and_rare_separators(header, rows):
    assert baskets_in(read(header, rows)) == BASKETS


def test_padding_is_an_item_if_the_layout_is_given():
    assert "NA" in read("V1,V2,V3,V4", padded("NA"), layout="baskets").labels


@pytest.mark.parametrize(
    ("header", "rows", "sizes"),
    [
        ("dag,gerecht", [(f"2024-03-{n:02}", item) for n, item in LINES], map(len, BASKETS)),
        (
            "blokk,cikk,db",
            [(n, 37 * at * at % 9001, 1 + at % 2) for at, (n, _) in enumerate(LINES)],
            map(len, BASKETS),
        ),
        (
            "id_ligne,id_commande,id_produit,quantite",
            [(n, n * 7919 % 5003, n * 613 % 997, 1 + n % 3) for n in range(1, 21)],
            [1] * 20,
        ),
        (
            "who,note,got",
            [("Ann", "x", '"tea,jam"'), ("Bob", "y", '"bun,oats,figs"'), ("Cy", "x", "ham")],
            [2, 3, 1],
        ),
    ],
)
def test_a_question_offers_baskets_that_have_little_evidence(header, rows, sizes):
    with pytest.raises(arffmine.AmbiguityError) as question:
        read(header, rows)
    offers = [offer for offer in question.value.readings if offer.keywords["layout"] != "table"]
    found = [baskets_in(read(header, rows, **offer.keywords)) for offer in offers]
    assert list(sizes) in [list(map(len, baskets)) for baskets in found]


def test_pairs_with_no_header_are_not_baskets_of_two():
    rows = [(f"visit{n:03}", f"doc{37 * at % 101:03}") for at, (n, _) in enumerate(LINES[:14])]
    with pytest.raises(arffmine.AmbiguityError, match="column 2 for each column 1"):
        read("", rows)


def test_a_first_row_whose_items_recur_is_no_header():
    rows = [("tea", "jam", item) for item in GOODS[2:]] * 2
    assert len(read("figs,tea,ham", rows, layout="baskets")) == 13


def test_names_are_read_word_by_word():
    assert all(has_role(name, "basket") for name in ("Sales Order No", "Pedidos_idPedidos"))
    assert has_role("nombre del producto", "item")
    assert not any(has_role(name, "basket") for name in ("order_item_id", "Order Status Code"))


@pytest.mark.parametrize(
    ("cells", "odd"), [([1, 2, 1, 2, "oops", 1, "n.a."], "oops"), (["$1.5", "$2", "$1.5"], "$1.5")]
)
def test_the_note_names_the_cell_that_is_no_number(cells, odd, caplog):
    read("size,kind", [(cell, "a") for cell in cells], layout="table")
    assert f"'size' is nominal, as {odd!r} is no number." in caplog.text
