"""Verdicts. Each expected label follows from what the two texts mean."""

import datetime
import json
import pickle
import random
import string
import time
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentence_cases import CONTRASTS

from lexwalk import InputError
from lexwalk.relatedness.search import duplicates

LONG = "After the long meeting on the third floor, the manager of the shop bought {} and went home by the early train."
NEVER_THE_SAME = [
    ("Python 3.10", "Python 3.1"),
    ("zip 02134", "zip 2134"),
    ("hepatitis A", "hepatitis B"),
    ("iPhone 8", "iPhone 8 Plus"),
    ("Who is the CEO?", "Who is the CFO?"),
    ("We won 3-1", "We won 1-3"),
    ("buy 2 get 1 free", "buy 1 get 2 free"),
    ("Transfer 100 from account 1 to account 2", "Transfer 100 from account 2 to account 1"),
    ("15% of 80", "80% of 15"),
    ("Due on 2024-03-07", "Due on 2024-07-03"),
    ("Due on 03/07/2024", "Due on 2024-03-07"),
    (
        "Take 5 mg of warfarin by mouth every morning with food.",
        "Take 5 g of warfarin by mouth every morning with food.",
    ),
    ("Orange juice 500ml", "Orange juice 500 L"),
    ("What is 6 * 7?", "What is 6 / 7?"),
    ("12 plus 7", "12 minus 7"),
    ("12 minus 7", "7 minus 12"),
    ("a black haired woman", "a brown haired woman"),
    (LONG.format("a red shirt"), LONG.format("a blue shirt")),
    ("All tests passed.", "Some tests passed."),
    ("Some tests passed.", "Tests passed."),
    ("Not all tests passed.", "All tests did not pass."),
    ("I have paid.", "Have I paid?"),
    ("I paid.", "I will pay."),
    ("I paid.", "I was paid."),
    ("The shop is open.", "The shop was open."),
    ("You must sign.", "You may sign."),
    ("You must not sign.", "You do not have to sign."),
    ("It may not work.", "It cannot work."),
    ("I love you", "You love me"),
    ("from savings to checking", "from checking to savings"),
    ("from monthly to yearly billing", "from yearly to monthly billing"),
    ("milk chocolate", "chocolate milk"),
    ("a red car and a blue bus", "a blue car and a red bus"),
    ("I didn't ask him to go.", "I asked him not to go."),
    ("Only I called Ann.", "I called only Ann."),
    ("Wash the wound and apply the cream.", "Apply the cream and wash the wound."),
    ("If it rains, the match stops.", "If the match stops, it rains."),
    ("I have a dog.", "I am a dog."),
    ("a big box", "a bigger box"),
    ("the king", "the queen"),
    ("Check the auth.", "Check the authority."),
    # Function words that carry meaning
    ("Few users complained", "A few users complained"),
    ("Delete everything but the logs", "Delete everything and the logs"),
    ("I want that phone", "I want the phone"),
    ("The key is there", "There is a key"),
    ("Delete some files", "Delete the files"),
    ("I didn't get the refund", "I didn't get any refund"),
    ("Remember to pay", "Remember paying"),
    ("Arrive in time", "Arrive on time"),
    ("Finished at 10:30", "Finished in 10:30"),
    ("Tell John who called", "Tell John called"),
    ("Hello Kitty mug", "Kitty mug"),
    ("My wife called", "The wife called"),
    ("Send my money", "Send me money"),
    ("She called her", "She called herself"),
    ("How do you know?", "How do I know?"),
    ("I am able to pay", "I am allowed to pay"),
    ("Cake made with nuts", "Cake of nuts"),
    # What goes with what
    ("Table and lamp", "Table lamp"),
    ("Camera with lens", "Camera lens"),
    ("a bottle of wine", "a wine bottle"),
    ("I want tea and milk or coffee", "I want tea or milk and coffee"),
    ("Pay now. Not later.", "Pay. Now not later."),
    ("Let's eat, grandma", "Let's eat grandma"),
    ("It is not always working", "It is always not working"),
    ("On Monday I said I would pay", "I said I would pay on Monday"),
    ("He said yesterday that it failed", "He said that it failed yesterday"),
    ("aspirin daily and codeine at noon", "aspirin at noon and codeine daily"),
    ("How long is the cable?", "How is the long cable?"),
    ("Light blue jacket", "Blue light jacket"),
    # Words in each other's place
    ("Male to Female Adapter", "Female to Male Adapter"),
    ("English French Dictionary", "French English Dictionary"),
    ("London - Paris", "Paris - London"),
    ("2 of 5 tests passed", "5 of 2 tests passed"),
    ("user: alice smith, admin: bob jones", "user: bob jones, admin: alice smith"),
    ("Expected true but was false", "Expected false but was true"),
    ("It fails, so I retry", "I retry, so it fails"),
    # Voice, time and mood
    ("The process was killed", "The process killed"),
    ("I want to be paid", "I want to pay"),
    ("I could have paid", "I could pay"),
    ("I was going to pay", "I will pay"),
    ("The file is deleted", "The file is being deleted"),
    ("Deleting user", "Delete user"),
    ("Upload complete", "Complete upload"),
    # Spelling
    ("I need a new PC", "I need a new phone charger"),
    ("Work in formal clothes", "Work informal clothes"),
    ("resign the contract", "re-sign the contract"),
    ("IT is down", "It is down"),
    ("We visited China", "We visited china"),
    ("The teachers' room", "The teacher's room"),
    # Modals, articles and aspect
    ("I can swim.", "I may swim."),
    ("The server may be down.", "The server can be down."),
    ("The tenant may end the lease.", "The tenant might end the lease."),
    ("Will I pay?", "Shall I pay?"),
    ("Delete a file.", "Delete the file."),
    ("Smoking is a cause.", "Smoking is the cause."),
    ("He was drowning.", "He drowned."),
    ("She has worked here for ten years.", "She worked here for ten years."),
    ("I will have paid.", "I will pay."),
    ("Pay within 30 days.", "Pay in 30 days."),
    # What counts as it is written
    ('Translate "big" into French', 'Translate "large" into French'),
    ("Mr Little called.", "Mr Small called."),
    ("git checkout .", "git checkout"),
    ("cd ..", "cd ."),
    ("x == 1", "x = 1"),
    ("if (!ready)", "if (ready)"),
    ("Balance: ($500)", "Balance: $500"),
    ("The code is AbCd12", "The code is abcd12"),
    ("It costs $1.000", "It costs $1"),
    ("How do you spell colour?", "How do you spell color?"),
    ("Correct the grammar: he go home", "Correct the grammar: he goes home"),
    # Lists whose order counts
    ("Sort by name and date", "Sort by date and name"),
    ("Tom and Ann paid $5 and $10.", "Ann and Tom paid $5 and $10."),
]
THE_SAME = [
    ("500ml", "0.5 L"),
    ("1kg", "1000 g"),
    ("It takes two weeks.", "It takes 14 days."),
    ("$5M", "$5 million"),
    ("minus five", "-5"),
    ("once", "one time"),
    ("2024-03-07", "7 March 2024"),
    ("March 3rd", "3 March"),
    ("9am", "9:00 am"),
    ("3 pm", "15:00"),
    ("NYC", "New York City"),
    ("VPN", "virtual private network"),
    ("HR", "human resources"),
    ("sugar-free", "without sugar"),
    ("My order hasn't arrived.", "My order has not turned up."),
    ("A man plays the guitar.", "A man is playing a guitar."),
    ("The dog bit the man.", "The man was bitten by the dog."),
    ("The shop is open.", "The store is open."),
    ("Flights from Paris to Rome", "Flights to Rome from Paris"),
    ("The code is not valid.", "The code is invalid."),
    ("You have to sign.", "You must sign."),
    ("Please close my account.", "Could you close the account?"),
    ("How do I reset my password?", "how to reset password"),
    ("send invoice email", "sendInvoiceEmail"),
    ("I recieved the parcel.", "I received the parcel."),
    ("Sunscreen SPF 30", "Sunscreen SPF30"),
    ("I am 6 foot 2", "I am 74 inches"),
    ("Earl Grey tea bags", "Earl Grey teabags"),
    ("The order shipped", "The order was shipped"),
    ("Client closed the connection", "Connection closed by client"),
    ("Was this translated by you?", "Did you translate this?"),
    ("Is it bad to run every day?", "Is running daily bad?"),
    ("I ordered a kettle but received a pan.", "I ordered a kettle, but I received a pan."),
    ("The app freezes when I scan a cheque.", "When I scan a cheque, the app freezes."),
    ("Use the ointment on cracked areas.", "On cracked areas, use the ointment."),
    ("Screen Protector for Galaxy S23", "Galaxy S23 Screen Protector"),
    ("Die Suppe ist heiß.", "die suppe ist heiß"),
    ("May I pay by card?", "Can I pay by card?"),
    ("It might rain.", "It may rain."),
    ("iPhone13 case", "iphone13 case"),
    ('Click "Save".', "Click Save"),
    ("We flew to America.", "We flew to the USA."),
]


@pytest.mark.parametrize("pair", NEVER_THE_SAME, ids=" / ".join)
def test_a_change_of_meaning_is_never_the_same_and_never_merged(lw, pair):
    for texts in (pair, pair[::-1]):
        found = lw.verdict(*texts)
        assert found.label != "same" and found.differences
        assert [each.group for each in lw.dedupe(texts)] == [0, 1]


@pytest.mark.parametrize("pair", THE_SAME, ids=" / ".join)
def test_another_way_of_writing_is_the_same_and_merged(lw, pair):
    for texts in (pair, pair[::-1]):
        found = lw.verdict(*texts)
        assert (found.label, found.differences) == ("same", ())
        assert [each.group for each in lw.dedupe(texts)] == [0, 0]


@pytest.mark.parametrize(
    ("s", "t", "label"),
    [
        ("A brown dog is barking.", "An animal is barking.", "says_more"),
        ("No dogs are allowed.", "No puppies are allowed.", "says_more"),
        ("All dogs bark.", "All brown dogs bark.", "says_more"),
        ("All tests passed.", "Some tests passed.", "says_more"),
        ("The film is bad.", "The film is not good.", "says_more"),
        ("The shop opens at 9 am.", "The shop opens at 9 pm.", "contradicts"),
        ("The shop is open.", "The shop isn't open.", "contradicts"),
        ("The shop is open.", "The shop is closed.", "contradicts"),
        ("A man is singing.", "Nobody is singing.", "contradicts"),
        ("Can I pay by card?", "I paid by card.", "differs"),
        ("Is the shop open?", "Is the shop closed?", "differs"),
        ("We sold 687 chairs.", "We sold over 650 chairs.", "differs"),
        ("Joan doubts that the shop is open.", "The shop is open.", "differs"),
        ("It was the first big storm.", "It was the first storm.", "differs"),
        ("I won't say that she didn't steal it.", "I will say that she stole it.", "differs"),
        ("It is not too different from Java.", "It is similar to Java.", "differs"),
        ("He almost fell.", "He fell.", "differs"),
        ("I want to cancel the order.", "I cancel the order.", "differs"),
        ("I ate a hot dog.", "I ate a dog.", "differs"),
        ("The shop is open.", "The shop is not open on Sundays.", "differs"),
        ("I ate a slice of bread.", "I ate bread.", "says_more"),
        ("I bought a phone case.", "I bought a phone.", "differs"),
        ("The patient has a risk of stroke.", "The patient has a stroke.", "differs"),
        ("My wife's card was stolen.", "My card was stolen.", "differs"),
        ("The payment was partially refunded.", "The payment was refunded.", "differs"),
        ("We will refund you as long as you return it.", "We will refund you.", "differs"),
        ("It costs $5 per user.", "It costs $5.", "differs"),
        ("Red cars are banned.", "Cars are banned.", "differs"),
        ("Few users paid late.", "Few users paid.", "differs"),
        ("I am allergic to peanuts.", "I am allergic to nuts.", "differs"),
        ("I have a doctor.", "I am a doctor.", "differs"),
        ("Negative for nausea.", "Nausea.", "differs"),
        ("Rule out pneumonia.", "Pneumonia.", "differs"),
        ("Free of pain.", "Pain.", "differs"),
        ("Avoid alcohol.", "Alcohol.", "differs"),
        ("Translate: the shop is open", "Translate: the store is open", "differs"),
        ("Severe nausea.", "Nausea.", "says_more"),
    ],
)
def test_labels_and_their_reverse(lw, s, t, label):
    assert lw.verdict(s, t).label == label
    assert lw.verdict(t, s).label == {"says_more": "says_less"}.get(label, label)


@pytest.mark.parametrize(
    ("s", "t", "named"),
    [
        ("John called the office.", "Mary called the office.", [("name", "John", "Mary")]),
        ("John Smith", "John Brown", [("name", "Smith", "Brown")]),
        ("Austria", "Australia", [("name", "Austria", "Australia")]),
        ("I paid $20 on May 3.", "On May 4 I paid $25.", [("number", "$20", "$25"), ("number", "May 3", "May 4")]),
        ("a chair", "two chairs", [("number", "a", "two")]),
        ("I didn't get any refund.", "I didn't get the refund.", [("quantifier", "any refund", "the refund")]),
        ("charged once", "charged twice", [("number", "once", "twice")]),
        ("I paid.", "I will pay.", [("tense", "paid", "will pay")]),
        ("It is open.", "It isn't open.", [("negation", "open", "isn't open")]),
        ("The soup is hot.", "Die Suppe ist heiß.", [("not English", None, "Die Suppe ist heiß.")]),
    ],
)
def test_differences_are_named_and_paired(lw, s, t, named):
    found = lw.verdict(s, t).differences
    assert [(each.kind, each.first and each.first.text, each.second and each.second.text) for each in found] == named


@pytest.mark.parametrize(
    ("text", "closer", "farther"),
    [
        ("Our team won the match", "Our side won the game", "Our team lost the match"),
        ("Our team won the match", "Our side won the game", "Our team did not win the match"),
        ("How do I increase the font size?", "How do I make the text bigger?", "How do I decrease the font size?"),
        ("The agent was rude and did nothing.", "The agent was rude.", "The agent was polite."),
        ("The order was late.", "The order was late. They did nothing.", "The order was not late."),
        ("I can't wait to see it", "I look forward to seeing it", "I don't want to see it"),
        ("My order arrived 😍", "My order arrived 😊", "My order arrived 😡"),
        ("send invoice email", "sendInvoiceEmail", "send birthday card"),
        ("Call HR today", "Call human resources today", "Call the bank today"),
        ("We bill monthly", "We bill quarterly", "We bill yearly"),
        ("The tune sounds familiar.", "The tune doesn't sound unfamiliar.", "The tune doesn't sound familiar."),
    ],
)
def test_the_order_under_compare(lw, text, closer, farther):
    assert lw.compare(text, closer) > lw.compare(text, farther)


def test_another_language_is_reported(lw):
    pair, notices = ("Die Suppe ist heiß.", "Die Suppe ist nicht heiß."), []
    lw.compare(*pair, report=notices.append)
    assert "is not English" in notices[0].message
    assert [each.kind for each in lw.verdict(*pair).differences] == ["not English"]
    assert [each.group for each in lw.dedupe(pair, 0.1, report=notices.append)] == [0, 1]


def test_no_near_copy_that_says_something_else_is_the_same_or_merged_at_any_score(lw):
    for kind, rows in CONTRASTS.items():
        for text, _, other in rows:
            assert lw.verdict(text, other).label != "same"
            assert kind == "degree" or lw.dedupe([text, other], 0)[1].group == 1, (text, other)


@pytest.mark.parametrize(
    "pair",
    [
        ("Increase the dose by 5 mg", "Increase the dose to 5 mg"),
        ("Deliver the parcel by Friday", "Deliver the parcel on Friday"),
        ("The rent is due next Monday", "The rent is due last Monday"),
        ("Transfer it from savings to checking", "Transfer it from checking to savings"),
        ("Send the parcel to me", "Send the parcel to him"),
    ],
    ids=" / ".join,
)
def test_no_least_score_merges_across_a_role_or_an_opposite(lw, pair):
    assert [each.group for each in lw.dedupe(pair, 0.1)] == [0, 1]


@pytest.mark.parametrize(
    "pair",
    [
        ("A box is being cut by a man", "The man is cutting the tape on the box"),
        ("no sugar, salt", "salt no sugar"),
    ],
    ids=" / ".join,
)
def test_a_misplaced_word_is_seen_from_either_text(lw, pair):
    assert lw.verdict(*pair).label == lw.verdict(*pair[::-1]).label == "differs"


def test_a_long_repetitive_text_is_read_in_little_time(lw):
    lw.verdict("he is tall", "he was short")
    start = time.process_time()
    assert lw.verdict("he is tall " * 900, "he was short " * 760).label == "differs"
    assert time.process_time() - start < 3


def test_a_least_score_allows_looser_merges(lw):
    texts = [LONG.format("a shirt"), LONG.format("a new shirt")]
    assert [[each.group for each in lw.dedupe(texts, least)] for least in (None, 0.9)] == [[0, 1], [0, 0]]


def test_each_day_of_a_year_is_a_group(lw):
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(day) for day in range(366)]
    texts = [f"Delivered on {day}" for day in days] + [f"Delivered on {day.day} {day:%B %Y}" for day in days]
    assert [each.group for each in lw.dedupe(texts)] == [*range(366)] * 2


@pytest.mark.parametrize("least", [None, 0.9])
@pytest.mark.parametrize("form", ["Login failed for customer {}", "Please send the invoice to {}@example.com"])
def test_the_work_of_dedupe_grows_with_the_texts(lw, monkeypatch, form, least):
    judged, judge, draw = [], duplicates.verdicts, random.Random(0)
    monkeypatch.setattr(duplicates, "verdicts", lambda *work: judged.append(len(work[2])) or judge(*work))
    texts = list({form.format("".join(draw.choices(string.ascii_lowercase, k=8))) for _ in range(1500)})
    assert len({each.group for each in lw.dedupe(texts, least)}) == len(texts)
    assert sum(judged) < 2 * len(texts)


def test_a_batch_equals_single_verdicts_and_a_bad_row_costs_only_itself(lw):
    notices, pairs = [], NEVER_THE_SAME[:8] + THE_SAME[:8]
    found = lw.verdict_pairs([("?!", "a dog"), *pairs, (None, "a dog")], report=notices.append)
    assert found == [None, *(lw.verdict(*pair) for pair in pairs), None]
    assert [notice.row for notice in notices] == [0, 17] and lw.verdict_pairs([]) == []
    assert [each.score for each in found[1:-1]] == lw.compare_pairs(pairs).tolist()
    with pytest.raises(InputError, match="no words"):
        lw.verdict("?!", "a dog")


def test_a_verdict_is_plain_data_and_reads_as_text(lw):
    found = lw.verdict("The shop opens at 9 am.", "The shop opens at 9 pm.")
    assert json.loads(json.dumps(asdict(found)))["differences"][0]["first"] == {"text": "9 am", "start": 18, "end": 22}
    assert pickle.loads(pickle.dumps(found)) == found
    assert str(found).splitlines() == [f"contradicts (score {found.score:.3f})", "  number  9 am  9 pm"]


_WORDS = (
    "the a dog dogs cat wolf animal hot cold huge very not no never is was will by chased ate and or if , . ? 2 one "
    "5mg on off to from Zorblat he her my 's of Lassie without have nobody all some can which + :) please"
)
texts = st.lists(st.sampled_from(_WORDS.split()), max_size=10).map(" ".join).filter(lambda text: text.strip(" ,.?"))


@given(texts, texts)
def test_any_verdict_is_consistent(tiny, first, second):
    found, reverse = tiny.verdict(first, second), tiny.verdict(second, first)
    assert tiny.verdict(first, first).label == "same"
    assert reverse.label == {"says_more": "says_less", "says_less": "says_more"}.get(found.label, found.label)
    assert (found.label == "same") == (not found.differences)
    for each in found.differences:
        for span, text in ((each.first, first), (each.second, second)):
            assert span is None or text[span.start : span.end] == span.text != ""


def test_an_alignment_shows_contractions_whole(lw):
    found = lw.align("I can't swim and won't try.", "I can swim.")
    assert {each.first.text for each in found.matches if each.first} == {"I", "can't", "swim", "and", "won't", "try"}
