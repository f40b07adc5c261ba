"""What a column's name suggests, in some common languages. It adds weight, and never decides."""

import re
from functools import lru_cache
from unicodedata import normalize

_KEY = "(id|no|nr|n|num|number|numero|nomor|nummer|code|kode|cod|codigo|key|номер|号|编号)(d[aeo])?"
_BASKET = "(trans(a[ck].{0,4})?|txn|trx|tx|invoice|order|basket|receipt|bill|ticket|cart|sale"
_BASKET += "|pedido|ven[td][ae]|compra|orden|ordine|fa[ck]?tt?ur[ae]?|nota|struk|pesanan|commande"
_BASKET += "|bestell(ung)?|rechnung|beleg|bon|siparis|fisi?|чека?|заказа?|订单)s?"
_OWNER = "(customer|cust|cliente?|user|usuario|member|visitor|patient|student|sequence|seq|session"
_OWNER += "|kunden?|pelanggan|musteri)s?"
_THING = "(item|produ[ck]?t[oe]?|produ(k|it)|prodotto|arti(cle|kel|culo)|sku|stock|goods|barang"
_THING += "|urun|ware|descri(ption|pcion|cao)|movie|book|title|menu|page|url|event|товар|商品)"
_LABEL = f"({_KEY}|name|nama|nombre|nome?|adi|description|desc|title|detail|menu)"
ROLES = {
    "basket": f"{_BASKET}({_KEY})?|{_KEY}{_BASKET}|tid",
    "owner": f"{_OWNER}({_KEY}|name)?|{_KEY}{_OWNER}|[sc]id",
    "index": "id|nr|no|index|unnamed0|",
    "key": f"[tsc]?id|({_BASKET}|{_OWNER}){_KEY}|{_KEY}({_BASKET}|{_OWNER})",
    "name": _LABEL,
    "coded": ".+id|id.+",
    "item": f"(?!eventid){_LABEL}?{_THING}s?(sets?|list|purchased|bought|{_LABEL})?",
    "list": f"{_THING}(s|sets?|s?list)(purchased|bought)?",
    "slot": rf"{_THING}\d+",
    "unnamed": r"(v|x|col|column|att|attribute|field|unnamed|)\d*",
    "time": ".*(date|time|timestamp)|day|week|month|year|period|step|visit|t|eid|eventid",
    "quantity": "(order|item|product|line)?(qty|qtde?|quanti(ty|te|ta|dade)|cantidad|menge|anzahl"
    "|jumlah|kuantitas|adet|miktar|aantal|units|количество|数量)(ordered|sold|purchased)?",
    "figure": ".*(price|pre[cz]i?o|prix|preis|harga|total|amount|importe|cost|rating|score).*|age",
}


def squashed(name: str) -> str:
    """`Invoice No.` and `invoice_no` are one name, and so are `Quantité` and `quantite`."""
    return re.sub(r"[\W_]", "", normalize("NFKD", name.casefold().replace("\u0131", "i")))


@lru_cache(1 << 12)
def has_role(name: str, *roles: str) -> bool:
    return any(re.fullmatch(ROLES[role], squashed(name)) for role in roles)
