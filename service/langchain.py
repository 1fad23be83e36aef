"""A LangChain retriever, and a cache of answers that `verdict` guards. They need the "langchain" extra."""

import hashlib
import threading
import uuid
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Self

import orjson

from lexwalk.checks import whole
from lexwalk.errors import InputError, require
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.reading.reader import LONGEST_TEXT
from lexwalk.relatedness.search.index import TextIndex
from lexwalk.relatedness.search.matrix import as_list
from lexwalk.service.client import Lexwalk

if not TYPE_CHECKING:
    require("langchain_core", "langchain")

from langchain_core.caches import BaseCache
from langchain_core.documents import Document
from langchain_core.outputs import Generation
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables.config import run_in_executor
from pydantic import Field

_CANDIDATES = 20


class LexwalkRetriever(BaseRetriever):
    """The hits of an index as Documents. Of a long text it gives the passage that matched.

    A Document has the text's id and metadata, to which `score` is added.
    """

    index: TextIndex
    k: int = 4
    min_score: float | None = None
    metadatas: dict[str, dict[str, Any]] = Field(default_factory=dict, repr=False)
    """By id."""

    @classmethod
    def from_documents(
        cls,
        documents: Iterable[Document],
        *,
        client: Lexwalk | None = None,
        measure: str | Measure = "search",
        **fields: Any,
    ) -> Self:
        retriever = cls(index=(client or Lexwalk()).index([], measure), **fields)
        retriever.add_documents(documents)
        return retriever

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        metadatas: Iterable[dict[str, Any]] | None = None,
        ids: Iterable[str] | None = None,
        **arguments: Any,
    ) -> Self:
        listed = as_list(texts, "texts")
        own_metadatas = [{}] * len(listed) if metadatas is None else as_list(metadatas, "metadatas")
        own_ids = [None] * len(listed) if ids is None else as_list(ids, "ids")
        if not len(listed) == len(own_metadatas) == len(own_ids):
            raise InputError(f"There are {len(listed):,} texts. Give as many `metadatas` and `ids`, or none.")
        rows = zip(listed, own_metadatas, own_ids, strict=True)
        return cls.from_documents((Document(text, metadata=each, id=id) for text, each, id in rows), **arguments)

    def add_documents(self, documents: Iterable[Document]) -> list[str]:
        """Give their ids, which are new ones where they have none. One with an id in use replaces that text."""
        listed = list(documents)
        ids = [each.id or str(uuid.uuid4()) for each in listed]
        self.index.add([each.page_content for each in listed], ids=self.index.own_ids(ids))
        self.metadatas |= {id: dict(each.metadata) for id, each in zip(ids, listed, strict=True)}
        return ids

    def delete(self, ids: Sequence[str]) -> None:
        self.index.remove(self.index.own_ids(ids))
        for id in ids:
            self.metadatas.pop(id, None)

    def _get_relevant_documents(self, query: str, *, run_manager: Any, k: int | None = None) -> list[Document]:
        return [
            Document(hit.passage, id=str(hit.id), metadata={**self.metadatas.get(str(hit.id), {}), "score": hit.score})
            for hit in self.index.rank(query, self.k if k is None else k, min_score=self.min_score)
        ]

    async def _aget_relevant_documents(self, query: str, *, run_manager: Any, k: int | None = None) -> list[Document]:
        return await run_in_executor(None, self._get_relevant_documents, query, run_manager=None, k=k)


class VerdictCache(BaseCache):
    """Gives a stored answer to a question whose verdict against the stored one is `same`.

    The model, its settings and a chat's earlier messages must be equal. It keeps the `maxsize` answers last used, in
    memory. Threads can share it.
    """

    def __init__(self, client: Lexwalk | None = None, *, maxsize: int = 10_000) -> None:
        self._client, self._maxsize, self._lock = client or Lexwalk(), whole("maxsize", maxsize), threading.Lock()
        self.clear()

    def lookup(self, prompt: str, llm_string: str) -> Sequence[Generation] | None:
        context, question = _split(prompt, llm_string)
        with self._lock:
            if (context, question) not in self._answers:
                question = self._same_question(context, question)
            if (context, question) not in self._answers:
                return None
            self._answers.move_to_end((context, question))
            return deepcopy(self._answers[context, question])  # LangChain changes what it is given.

    def update(self, prompt: str, llm_string: str, return_val: Sequence[Generation]) -> None:
        key = context, question = _split(prompt, llm_string)
        with self._lock:
            self._answers[key] = deepcopy(return_val)
            self._answers.move_to_end(key)
            if not self._contexts.setdefault(question, set()):
                self._index.add([question[:LONGEST_TEXT]], ids=[_id(question)], report=lambda _: None)
            self._contexts[question].add(context)
            if len(self._answers) > self._maxsize:
                (context, question), _ = self._answers.popitem(last=False)
                self._contexts[question].remove(context)
                if not self._contexts[question]:
                    del self._contexts[question]
                    self._index.remove([_id(question)])

    def clear(self, **_: Any) -> None:
        with self._lock:
            self._answers: OrderedDict[tuple[str, str], Sequence[Generation]] = OrderedDict()
            self._contexts: dict[str, set[str]] = {}
            """For each question in the index, those in which it has an answer."""
            self._index = self._client.index([])

    def _same_question(self, context: str, question: str) -> str:
        """A stored question that says the same, or else the question itself."""
        with suppress(InputError):  # Too long for a verdict, so only its very text will do.
            for hit in self._index.rank(question, _CANDIDATES):
                if (context, hit.text) in self._answers and self._client.verdict(question, hit.text).label == "same":
                    return hit.text
        return question


def _id(question: str) -> str:
    return hashlib.sha256(question.encode(errors="surrogatepass")).hexdigest()


def _split(prompt: str, llm_string: str) -> tuple[str, str]:
    """What must be equal, and the question. A chat model's prompt is its messages as JSON, and ends with a person's."""
    try:
        messages = orjson.loads(prompt)
    except ValueError:
        return llm_string, prompt
    with suppress(LookupError, TypeError):
        last = messages[-1]["kwargs"]
        if last["type"] == "human" and isinstance(question := last["content"], str):
            last["content"] = None
            return llm_string + orjson.dumps(messages).decode(), question
    return llm_string + prompt, ""
