"""The reader that all sentence measures share, and the shallow parse."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexwalk import InputError, LimitError
from lexwalk.relatedness.reading.negation import negations
from lexwalk.relatedness.reading.reader import LONGEST_TEXT, Reader
from lexwalk.relatedness.reading.syntax import parse
from lexwalk.text import memo


@pytest.fixture(scope="module")
def read(lw):
    return lw.snapshot.view(Reader).read


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("It isn't", "it is not"),
        ("It isn\u2019t", "it is not"),
        ("I won't, can't and cannot", "i will not can not and can not"),
        ("she shouldn't've", "she should not have"),
        ("dont go, you mustnt", "do not go you must not"),
        ("He's chased the cat that's been fed", "he has chased the cat that has been fed"),
        ("It 's shut and I ca n't go , they 're not", "it is shut and i can not go they are not"),
        ("NO ONE, noone, no-one, no ones, a piano one", "nobody nobody nobody no ones a piano one"),
        ("5 per cent per century", "5 percent per century"),
        ("I am up at 5am or 6 PM", "i am up at 5 a.m. or 6 p.m."),
        ("It's Ann's", "it is ann 's"),
        ("Let's meet O'Neill", "let us meet o'neill"),
        ("The U.S. and the US", "the u.s. and the u.s."),
        ("Cafe\u0301 CAFÉ", "cafe cafe"),
        ("a well-kept oven-door", "a well-kept oven door"),
        ("#winning @ann http://a.b/c-d", "# winning @ ann http://a.b/c-d"),
        ("tea and/or milk w/ ice, w/o sugar, hot/cold, a/b", "tea and/or milk with ice without sugar hot cold a / b"),
        ("sendInvoiceEmail get_user getHTTPStatus", "send invoice email get user get http status"),
        ("iPhone McDonald PayPal macOS mmHg", "iphone mcdonald paypal macos mmhg"),
        ("\u0915\u0941\u0932 \u0915\u0932", "\u0915\u0941\u0932 \u0915\u0932"),
    ],
)
def test_forms(read, text, forms):
    assert [token.form for token in read(text).tokens] == forms.split()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,250.5 and -3 and .5", [1250.5, -3, 0.5]),
        ("two hundred and twenty-one cats", [221]),
        ("$1.5 million", [1_500_000]),
        ("pages 3-4", [3, 4]),
        ("one, two, three", [1, 2, 3]),
        ("5km at 10:30", [5, None]),
        ("10k or 2.5K", [10_000, 2500]),
        ("1/2 or \u00be on 9/11", [0.5, 0.75, None]),
        ("two and a half million", [2_500_000]),
        ("9" * 400, [None]),
    ],
)
def test_numbers(read, text, values):
    assert [token.value for token in read(text).tokens if token.tag == "CD"] == values


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The oven door sticks.", "oven#n door#n stick#v"),
        ("She saw the saw.", "see#v saw#n"),
        ("We must water the plants.", "water#v plant#n"),
        ("Cats chase mice.", "cat#n chase#v mouse#n"),
        ("The kids are asleep.", "kid#n asleep#a"),
        ("The box is light.", "box#n light#a"),
        ("They oven the bread.", "oven#n bread#n"),
        ("The attorneys general ate ice cream.", "attorney_general#n eat#v ice_cream#n"),
        ("He gave it up.", "give_up#v"),
        ("The dog bites the man.", "dog#n bite#v man#n"),
    ],
)
def test_lemmas_and_phrases(read, text, lemmas):
    assert [f"{term.lemma}#{term.pos}" for term in read(text).terms() if term.reading] == lemmas.split()


def test_capitals_mark_names_except_in_a_headline(read):
    assert [token.text for token in read("We thanked Mr. Baker today.").tokens if token.tag == "NNP"] == ["Mr", "Baker"]
    assert [token.text for token in read("Storm Hits Quimmox Harbor").tokens if token.tag == "NNP"] == ["Quimmox"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("John called the office.", "John"),
        ("Austria is small.", "Austria"),
        ("John Brown", "John Brown"),
        ("Mark called.", "Mark"),
        ("Mark the box.", ""),
        ("Payment failed", ""),
        ("Water boils.", ""),
    ],
)
def test_a_name_may_start_a_sentence(read, text, names):
    assert [token.text for token in read(text).tokens if token.tag == "NNP"] == names.split()


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("6 * 7 >= 12 - 2", "* >= -"),
        ("a well-kept dog - and a cat", ""),
        ("She got an A-, not a B+.", "- +"),
        ('a 24" screen, called "Model 3"', '"'),
        ("\U0001f44d\U0001f3fd", "\U0001f44d\U0001f3fd"),
        ("thanks :) (see above)", ":)"),
    ],
)
def test_symbols_are_tokens(read, text, symbols):
    assert [token.text for token in read(text).tokens if token.tag == "SYM"] == symbols.split()


@pytest.mark.parametrize("measure", ["stasis", "fast", "lsa"])
def test_the_baselines_see_no_symbols(tiny, measure):
    assert tiny.compare("dog * cat \U0001f600", "dog cat", measure=measure) == 1


def test_unknown_words_are_listed_once(read):
    assert read("Zorblat met Quimmox and Zorblat in 1999.").unknown == ["Zorblat", "Quimmox"]


@pytest.mark.parametrize("text", ["", "  \n", "?!", None, 3, b"dog"])
def test_what_is_no_sentence_is_refused(read, text):
    with pytest.raises(InputError, match="Give a sentence"):
        read(text)


def test_the_limit_is_stated(read):
    assert len(read("a " * (LONGEST_TEXT // 2)).tokens) == LONGEST_TEXT // 2
    with pytest.raises(LimitError, match="10,000"):
        read("a" * (LONGEST_TEXT + 1))


@given(st.text() | st.text("an't s-.,$1\u2019\u0301\u00bdI"))
def test_offsets_point_into_the_text_in_order(tiny_snapshot, text):
    text, end = f"dog {text}", 0
    for token in tiny_snapshot.view(Reader).read(text).tokens:
        assert end <= token.start < token.end
        assert text[token.start : token.end] == token.text
        end = token.end


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("The old dog bit the man.", {"dog": "agent", "man": "patient"}),
        ("The man was not bitten by the dog.", {"dog": "agent", "man": "patient"}),
        ("Tom was cut by Ann.", {"Ann": "agent", "Tom": "patient"}),
        ("The thief was shot by the guard.", {"guard": "agent", "thief": "patient"}),
        ("Ann gave Bob a book in Rome.", {"Ann": "agent", "Bob": "to", "book": "patient", "Rome": "in"}),
        ("Ann's cat ate fish and bread.", {"Ann": "of", "cat": "agent", "fish": "patient", "bread": "patient"}),
        ("She said the dog chased cats.", {"She": "agent", "dog": "agent", "cats": "patient"}),
    ],
)
def test_roles(read, text, roles):
    tokens = read(text).tokens
    found = parse(tokens, [token.tag for token in tokens])
    assert {token.text: role for token, role in zip(tokens, found.roles, strict=True) if role} == roles


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("I do not really like cats, but I like dogs.", ["like"]),
        ("No dog barked and nobody came.", ["dog", "came"]),
        ("It was seen by nobody.", ["seen"]),
        ("The shop is not\nopen\nNo pets", ["open", "pets"]),
        ("It lacks salt.", ["salt"]),
        ("The tea is far from hot, and the shop far from open.", ["hot", "open"]),
        ("It is far from home.", []),
        ("He hardly slept.", ["slept"]),
        ("The shop is open, isn't it?", []),
        ("Well, isn't it open?", ["open"]),
        ("No, it is not only cheap.", []),
    ],
)
def test_what_is_negated(read, text, negated):
    tokens = read(text).tokens
    assert [tokens[each.focus].text for each in negations(tokens, [token.tag for token in tokens])] == negated


def test_a_full_memo_empties_and_still_answers(monkeypatch):
    monkeypatch.setattr(memo, "_MOST", 2)
    lengths = memo.Memo(len)
    assert [lengths[word] for word in ("a", "to", "a", "the")] == [1, 2, 1, 3]
    assert lengths == {"the": 3}
