"""The names of time zones, and how many hours each is ahead of UTC.

Where zones share a short name, as with CST and IST, the list has the commonest meaning.
"""

from collections.abc import Iterator

# A zone's name, its hours, and the short names of its standard time and of any daylight time.
_ZONES = {
    "Hawaii": (-10, "HST"),
    "Alaska": (-9, "AKST AKDT"),
    "Pacific": (-8, "PST PDT"),
    "Mountain": (-7, "MST MDT"),
    "Central": (-6, "CST CDT"),
    "Eastern": (-5, "EST EDT"),
    "Colombia": (-5, "COT"),
    "Peru": (-5, "PET"),
    "Atlantic": (-4, "AST ADT"),
    "Newfoundland": (-3.5, "NST NDT"),
    "Argentina": (-3, "ART"),
    "Brasilia": (-3, "BRT BRST"),
    "Coordinated Universal": (0, "UTC"),
    "Greenwich Mean": (0, "GMT"),
    "British": (0, "GMT BST"),
    "Western European": (0, "WET WEST"),
    "Central European": (1, "CET CEST"),
    "West Africa": (1, "WAT"),
    "Eastern European": (2, "EET EEST"),
    "Central Africa": (2, "CAT"),
    "South Africa": (2, "SAST"),
    "East Africa": (3, "EAT"),
    "Moscow": (3, "MSK"),
    "Iran": (3.5, "IRST"),
    "Gulf": (4, "GST"),
    "Pakistan": (5, "PKT"),
    "India": (5.5, "IST"),
    "Nepal": (5.75, "NPT"),
    "Indochina": (7, "ICT"),
    "Western Indonesia": (7, "WIB"),
    "Central Indonesia": (8, "WITA"),
    "China": (8, ""),
    "Hong Kong": (8, "HKT"),
    "Malaysia": (8, "MYT"),
    "Philippine": (8, "PHT"),
    "Singapore": (8, "SGT"),
    "Australian Western": (8, "AWST"),
    "Eastern Indonesia": (9, "WIT"),
    "Japan": (9, "JST"),
    "Korean": (9, "KST"),
    "Australian Central": (9.5, "ACST ACDT"),
    "Australian Eastern": (10, "AEST AEDT"),
    "New Zealand": (12, "NZST NZDT"),
}


def _names_and_hours() -> Iterator[tuple[str, float]]:
    for zone, (hours, short_names) in _ZONES.items():
        standard, _, daylight = short_names.partition(" ")
        yield from [(standard or f"{zone} Standard Time", hours), (f"{zone} Standard Time", hours)]
        if not daylight or "European" in zone:  # "Eastern Time" may be either
            yield f"{zone} Time", hours
        if daylight:
            names = daylight, f"{zone} Daylight Time", f"{zone} Summer Time"
            yield from ((name, hours + 1) for name in names)


ZONE_HOURS = {name.upper(): hours for name, hours in _names_and_hours()}
