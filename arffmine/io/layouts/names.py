"""What a column's name suggests."""

import re

_KEY = "(id|no|nr|num|number|code|key)"
_BASKET = "(transaction|trans|txn|tx|invoice|order|basket|receipt|bill|ticket|cart)"
_OWNER = "(customer|cust|client|user|member|visitor|patient|student|sequence|seq|session)"
_THING = "(item|product|article|sku|stock|goods|description|movie|page|event)"
ROLES = {
    "basket": re.compile(f"t?id|{_BASKET}s?{_KEY}?"),
    "id": re.compile(f"[tsc]?id|nr|index|unnamed0|({_BASKET}|{_OWNER})s?{_KEY}?"),
    "key": re.compile(f"[tsc]?id|({_BASKET}|{_OWNER}){_KEY}"),
    "item": re.compile(
        f"(?!eventid){_THING}s?(sets?|list|name|description|purchased|bought|{_KEY})?"
    ),
    "list": re.compile(f"{_THING}(s|sets?|s?list)(purchased|bought)?"),
    "slot": re.compile(rf"{_THING}\d+"),
    "unnamed": re.compile(r"(v|x|col|column|att|attribute|field|unnamed|)\d*"),
    "time": re.compile(
        r".*(date|time|timestamp)|day|week|month|year|period|step|visit|t|eid|eventid"
    ),
}


def squashed(name: str) -> str:
    """`Invoice No.` and `invoice_no` are one name."""
    return re.sub(r"[\W_]", "", name.casefold())


def has_role(name: str, role: str) -> bool:
    return bool(ROLES[role].fullmatch(squashed(name)))
