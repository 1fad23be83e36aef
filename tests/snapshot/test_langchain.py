import asyncio
import pickle

import pytest
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel, FakeListLLM

from lexwalk import LexwalkRetriever, VerdictCache

RESET, DELIVERY = "To reset your password, open Settings.", "Delivery takes two weeks."
MG, SAME, G = "Is 500 mg a safe dose?", "Is 0.5 g a safe dose?", "Is 500 g a safe dose?"
ANSWERS = list("123456789")


@pytest.fixture
def retriever(lw):
    documents = [Document(RESET, id="reset", metadata={"page": 3}), Document(DELIVERY)]
    return LexwalkRetriever.from_documents(documents, client=lw, k=1)


def test_a_hit_has_its_id_metadata_and_score(retriever):
    query = "I forgot my pasword"
    score = retriever.index.rank(query)[0].score
    assert retriever.invoke(query) == [Document(RESET, id="reset", metadata={"page": 3, "score": score})]
    assert pickle.loads(pickle.dumps(retriever)).invoke(query) == retriever.invoke(query)
    assert retriever.invoke("?") == []


def test_it_is_a_runnable(retriever):
    chain = retriever | (lambda documents: documents[0].page_content)
    assert chain.batch(["password", "delivery time"]) == [RESET, DELIVERY]
    both = "password delivery"
    assert len(retriever.invoke(both, k=2)) == len(asyncio.run(retriever.ainvoke(both, k=2))) == 2


def test_documents_are_added_replaced_and_deleted(retriever):
    long = "The weather was mild. " * 200 + "Gift cards expire after a year."
    assert retriever.add_documents([Document(long, id="reset")]) == ["reset"]
    (found,) = retriever.invoke("gift card")
    assert found.page_content.endswith("a year.") and len(found.page_content) < len(long) / 2
    assert "page" not in found.metadata
    retriever.delete(["reset"])
    assert retriever.index.texts == [DELIVERY]


def test_the_cache_answers_only_what_is_the_same(lw):
    model = FakeListLLM(responses=ANSWERS, cache=VerdictCache(lw))
    prompts = [MG, SAME, G, "Is 500 mg not a safe dose?", "?", "?", "[1]", "[2]", MG]
    assert list(map(model.invoke, prompts)) == list("112344561")
    assert model.invoke(MG, stop=["other settings"]) == "7"
    model.cache.clear()
    assert model.invoke(MG) == "8"


def test_a_chat_must_have_the_same_history(lw):
    model = FakeListChatModel(responses=ANSWERS, cache=VerdictCache(lw))
    chats = [("adults", MG), ("adults", SAME), ("children", SAME), ("adults", G), ("children", MG)]
    assert [model.invoke([("system", f"About {who}."), ("human", text)]).content for who, text in chats] == list(
        "11232"
    )
    assert asyncio.run(model.ainvoke([("system", "About adults."), ("human", SAME)])).content == "1"
    parts = [[("human", [{"type": "text", "text": text}])] for text in (MG, G, MG)]
    assert [model.invoke(each).content for each in parts] == list("454")


def test_a_long_prompt_must_be_equal(lw):
    model, long = FakeListLLM(responses=ANSWERS, cache=VerdictCache(lw)), "It rained all day. " * 600
    assert [model.invoke(long + each) for each in (MG, G, MG)] == list("121")


def test_the_answer_longest_unused_is_dropped(lw):
    model = FakeListLLM(responses=ANSWERS, cache=VerdictCache(lw, maxsize=2))
    assert list(map(model.invoke, [MG, G, SAME, DELIVERY, MG, G])) == list("121314")


def test_texts_come_with_their_metadata_and_ids(lw):
    retriever = LexwalkRetriever.from_texts([RESET, DELIVERY], metadatas=[{"page": 3}, {}], ids=["a", "b"], client=lw)
    found = retriever.invoke("password")[0]
    assert (found.id, found.metadata["page"]) == ("a", 3)


def test_the_id_of_a_result_names_its_text_in_a_numbered_index(lw):
    retriever = LexwalkRetriever(index=lw.index([RESET, DELIVERY]))
    retriever.delete([retriever.invoke("password")[0].id])
    retriever.add_documents([Document("Delivery is free.", id="1")])
    assert retriever.index.texts == ["Delivery is free."]
