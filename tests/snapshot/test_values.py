"""Values: spellings of one value share a key, and different values never do."""

import time
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexwalk.relatedness.reading.reader import LONGEST_TEXT, Reader
from lexwalk.relatedness.reading.values.reader import ValueReader

# Each line is one value in several spellings, and no two lines are the same value.
SPELLINGS = """
5 | five | #5 | No. 5
-5 | minus five | \u22125
+2 | plus 2
3.1
3.10
02134
2134 | 2,134
250k | 250,000 | two hundred and fifty thousand
12 | a dozen | one dozen
1/2 | half | 0.5 | .5 | ½ | a half
1½ | 1 1/2 | one and a half | one point five
two thirds | 2/3
12345678901234567890
12345678901234567891
21st | twenty-first | twenty first
3-1 | 3 to 1
1-3 | between 1 and 3
5 mg | 5mg | 5MG | 0.005 g | 5000 mcg | 5000 µg | five milligrams
5 g | 5 grams
2.50 kg | 2.5 kg | 2500g | two and a half kilos
1 lb | 16 oz
500ml | 500ML | 0.5 L | half a litre | 50 cl | 500-ml
500 L
1 tbsp | 3 teaspoons
5 mW
5 MW | 5000 kW
8 Mb | 1 MB | 1mb
8 MB
24" | 24 inches | 24in | 24-inch | 2 ft | 2' | 24 in.
5 ft 10 in | 5'10" | 70 inches
3 m | 300 cm
50 m² | 50 sq m | 50 square metres
100°C | 212 °F | 100 degrees Celsius
-5°C | minus five degrees C
2 weeks | 14 days | a fortnight
1 hour 30 minutes | 90 min | 1h30m | an hour and a half | 1.5 hrs
an hour | 60 minutes | 3600 s
half an hour | 30 mins
a year | 12 months
365 days
a month
30 days
5 mg/kg | 5 mg per kg
5 kg/mg
60 km/h | 60 kph | 60 kilometres per hour
60 mph | 60 miles an hour
100 Mbps | 100 Mb/s
$5M | $5 million | 5 million dollars | USD 5,000,000
$5 | USD 5 | 5 dollars | US$5 | $5.00 | 5$
-$5 | minus 5 dollars
5€ | €5 | EUR 5 | five euros
50p | £0.50 | 50 pence
50 cents | $0.50
$5.50 | 5 dollars and 50 cents
15% | 15 percent | fifteen per cent
15 percentage points
10-20 mg | 10 to 20 mg | between 10 and 20 mg | 10mg-20mg | 10 - 20 mg
$5-10 | $5 to $10
10x20 cm | 10 x 20cm | 100 \u00d7 200 mm | 10 cm by 20 cm
20x10 cm
at least 4 hours | 4 hours or more | 4 or more hours | >= 4 h | ≥4h | 4+ hours
over 4 hours | more than 4 hours | > 4 hours
up to 4 hours | at most 4 hours | no more than 4 hours | max. 4 hours
under 4 hours | less than 4 hours
about 4 hours | ~4 hours
4 hours
>= 3.9.1 | 3.9.1 or later
2024-03-07 | 7 March 2024 | March 7, 2024 | 7th of March 2024 | 2024/03/07 | 7-Mar-2024 | Mar. 7 2024
2024-07-03
03/07/2024
07/03/2024
25/12/2024 | 12/25/2024 | 25.12.2024 | Dec 25th, 2024
March 3rd | 3 March | March the third
March 2024 | Mar 2024
Tuesday | Tue | tues
Mondays | every Monday
Mon-Fri | Monday to Friday
9am | 9:00 am | 9 a.m. | 09:00 | nine am | 9 o'clock in the morning
9pm | 21:00
9:00
noon | 12 pm
midnight | 12 am | 00:00
9am-5pm | 9 am to 17:00 | 9-5pm
5pm-9am
10-11am | 10am to 11am
3:30 pm | half past three pm | three thirty pm
3-5 May | May 3-5 | May 3 to May 5
1e5
1e-5
A$5 | AUD 5
.env
once | one time | 1x
twice | 2 times | 2x
daily | every day | per day | once a day | once daily | every 24 hours
twice a day | 2x daily | b.i.d. | two times per day
every 12 hours | q12h
every other day | every 2 days
quarterly | every 3 months
yearly | annually | per annum
H-1B | H1B | h1b
WH-1000XM4 | wh1000xm4
A-12-3
A-1-23
1.2.3
10.0.0.1
https://example.com/A
https://example.com/a
ann@example.com
/var/log
src/main.py
--force
-f
(555) 123-4567 | 555-123-4567
>= | ≥
\U0001f44d | \U0001f44d\U0001f3fd
\U0001f44e
:) | :-)
:(
"""
GROUPS = [line.split(" | ") for line in SPELLINGS.strip().splitlines()]


@pytest.fixture(scope="module")
def read(tiny_snapshot):
    def read(text):
        sentence = tiny_snapshot.view(Reader).read(text)
        return sentence.tokens, tiny_snapshot.view(ValueReader).read(sentence)

    return read


@pytest.fixture(scope="module")
def value(read):
    def value(text):
        tokens, values = read(text)
        assert [(each.start, each.stop) for each in values] == [(0, len(tokens))], (text, values)
        return values[0]

    return value


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group[0])
def test_spellings_of_a_value_share_a_key(value, group):
    assert {text: value(text).key for text in group} == dict.fromkeys(group, value(group[0]).key)


def test_different_values_share_no_key(value):
    keys = {group[0]: {value(group[0]).key, value(group[0]).other_key} for group in GROUPS}
    assert [(a, b) for a, b in combinations(keys, 2) if keys[a] & keys[b]] == []


def test_pounds_have_two_readings(value):
    assert (value("5 pounds").key, value("5 pounds").other_key) == (value("5 lb").key, value("£5").key)
    assert value("£5").other_key != value("5 lb").other_key


@pytest.mark.parametrize(
    ("text", "dimension", "magnitude", "words"),
    [
        ("2 weeks", "duration", 14 * 24 * 3600, "week"),
        ("every 6 hours", "period", 6 * 3600, "hour"),
        ("monthly", "period", 365.25 * 24 * 3600 / 12, "month"),
        ("$5k", "money", 5000, "dollar"),
        ("\U0001f621", "emoji", 0, "enraged face"),
    ],
)
def test_dimensions_magnitudes_and_words(value, text, dimension, magnitude, words):
    assert (value(text).dimension, value(text).magnitude, value(text).words) == (dimension, magnitude, words)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("from account 1 to account 2", "1=count|2=count"),
        ("I paid $20 on May 3.", "$ 20=money|May 3=date"),
        ("We have 5 in stock", "5=count"),
        ("You may first march in the sun", "first=ordinal"),
        ("Take a second dose in a second", "second=ordinal|a second=duration"),
        ("two sachets a day", "two=count|a day=period"),
        ("2 tablets/day", "2=count|day=period"),
        ("I sent 2 emails a week ago", "2=count|a week=duration"),
        ("I had a dog and a bit of luck", ""),
        ("hepatitis A and vitamin c", "A=code|c=code"),
        ("a 4-berth van", "4=count"),
        ("the 1920's", "1920 s=code"),
        ("Once you log in", ""),
    ],
)
def test_what_is_a_value_in_a_sentence(read, text, found):
    tokens, values = read(text)
    named = (" ".join(token.text for token in tokens[each.start : each.stop]) + f"={each.dimension}" for each in values)
    assert "|".join(named) == found


@pytest.mark.parametrize(
    ("text", "same", "different"),
    [
        ("6 * 7", "6 times 7", "6 / 7"),
        ("84 / 7", "84 divided by 7", "84 * 7"),
        ("12 - 7 = 5", "12 minus 7 equals 5", "12 plus 7 equals 5"),
        ("x² + 9", "x^2 + 9", "x^2 - 9"),
        ("(2 + 3) * 4", "(2+3)*4", "2 + 3 * 4"),
        ("x-y", "x - y", "x + y"),
        ("5 > 3", "5>3", "5 < 3"),
    ],
)
def test_operators(read, text, same, different):
    keys = [[each.key for each in read(one)[1]] for one in (text, same, different)]
    assert keys[0] == keys[1] != keys[2]


PARTS = sorted({part for group in GROUPS for text in group for part in text.split()} | set("-/.,:x_'()") | {" "})


@given(
    st.text()
    | st.lists(st.sampled_from(PARTS)).flatmap(lambda parts: st.sampled_from(["".join(parts), " ".join(parts)]))
)
def test_every_number_and_symbol_is_in_exactly_one_value(read, text):
    tokens, values = read(f"dog {text}")
    covered = [at for each in values for at in range(each.start, each.stop)]
    assert covered == sorted(set(covered))
    assert {at for at, token in enumerate(tokens) if token.tag in ("CD", "SYM")} <= {*covered} <= {*range(len(tokens))}


@pytest.mark.parametrize("part", ["a-", "a.", "1-", "1x", "a@", "1 ft ", "9", "hundred "])
def test_a_long_text_is_read_in_linear_time(read, part):
    read("1")
    start = time.process_time()
    read((part * LONGEST_TEXT)[:LONGEST_TEXT])
    assert time.process_time() - start < 1.5
