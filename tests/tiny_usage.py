"""Usage links for the tiny WordNet, in place of the shipped table."""

from lexwalk.loader.sources.usage_table import UsageTable

DOG, FRANK, CAT, WOLF, OVEN = "dog%1:05:00::", "dog%1:05:01::", "cat%1:05:00::", "wolf%1:05:00::", "oven%1:05:00::"
LINKS = [
    (DOG, CAT, 0.5),
    (DOG, WOLF, 0.5),
    (FRANK, "bbq", 0.5),
    ("bbq", OVEN, 0.5),
    ("botdog", DOG, 0.4),
    (CAT, "food%1:05:00::", 0.1),
]
TABLE = UsageTable.of(LINKS)
