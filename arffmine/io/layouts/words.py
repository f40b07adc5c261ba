"""Words that are common in people's files, in some languages. Names are as `squashed` gives."""

from functools import lru_cache

from arffmine.io.grids.numbers import is_number
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


# In a column's name
KEYS = (
    *_words("id no nr n num number numero nomor nummer code kode cod codigo key номер 号 编号"),
)
KEYS += ("ma", "ref", "번호", "番号")
LINKS = _words("de del da do di du la of fk pk")
LABELS = (*_words("name nama nombre nom nome adi description desc title detail menu"),)
LABELS += ("set", "sets", "list", "purchased", "bought")
BASKETS = _words(
    "transaction trans txn trx tx invoice order basket receipt bill ticket cart sale",
    "transaccion transacao transaksi transaktion pedido venta venda compra orden ordine",
    "factura fatura fattura facture faktur nota struk pesanan commande vente bestell bestellung",
    "rechnung beleg bon siparis fis чек чека заказ заказа 订单 訂單 交易 注文 purchase inv",
    "penjualan pembelian boleta cupom comanda achat panier scontrino vendita auftrag verkauf",
    "zamowienia zamowienie paragonu faktury transakcji satis hoadon donhang",
)
OWNERS = _words(
    "customer cust client cliente user usuario member visitor patient student sequence seq",
    "session kunde kunden pelanggan musteri klient klienta",
)
THINGS = _words(
    "item product article sku stock goods description movie book title menu page url event",
    "producto produto produit produk produkt prodotto artikel articulo barang urun ware",
    "descripcion descricao menuitem товар товара 商品 dish artist song track course",
    "livro libro buku makanan obat plat plato prato articolo produktu towar sanpham",
)
PLURALS = ("s", "set", "sets", "list", "slist", "spurchased", "sbought")
PERIODS = _words("day week month year period step visit t eid eventid")
QUANTITIES = _words(
    "quantity qty units qte qtd qtde quantite quantita quantidade cantidad menge anzahl jumlah",
    "kuantitas adet miktar aantal soluong количество 数量",
)
ABOUT_QUANTITIES = ("order", "item", "product", "line", "ordered", "sold", "purchased")
FIGURES = _words(
    "price precio preco prix preis prezzo harga total amount importe cost rating score",
    "salary income",
)

# In a one-hot table, for whether a basket has an item
PRESENT = PRESENT_WORDS | _words(
    "sim si sí sì oui ja ya evet tak да 是 verdadero verdadeiro vrai vero wahr waar истина"
)
ABSENT = ABSENT_WORDS | _words(
    "nao não non nein nee tidak hay\u0131r hayir nie нет 否 falso faux falsch onwaar ложь",
    "- na n/a nan null",
)
FLAGS = PRESENT | ABSENT


@lru_cache(1 << 12)
def flag_word(cell: str) -> str:
    """In lower case, and with 1.00 as 1."""
    return f"{abs(float(cell)):g}" if is_number(cell) and float(cell) in (0, 1) else cell.lower()


def mark_in(cell: str, column: str | None) -> str:
    """A cell that repeats its column's name says that the item is there."""
    return "1" if cell == column and not is_number(cell) else flag_word(cell)
