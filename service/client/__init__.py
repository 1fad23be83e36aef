"""The Python client. Its calls are grouped by subject, one file each."""

from lexwalk.service.client.concepts import ConceptCalls
from lexwalk.service.client.edits import EditCalls
from lexwalk.service.client.evaluation import EvaluationCalls
from lexwalk.service.client.fuzzy import FuzzyCalls
from lexwalk.service.client.graph import GraphCalls
from lexwalk.service.client.learning import LearningCalls
from lexwalk.service.client.neighbors import NeighborCalls
from lexwalk.service.client.search import SearchCalls
from lexwalk.service.client.sentences import SentenceCalls
from lexwalk.service.client.storage import StorageCalls
from lexwalk.service.client.teaching import TeachingCalls
from lexwalk.service.client.walks import WalkCalls
from lexwalk.service.client.words import WordCalls


class Lexwalk(
    # A group stands before those that it builds on.
    EvaluationCalls,
    SearchCalls,
    FuzzyCalls,
    TeachingCalls,
    LearningCalls,
    EditCalls,
    GraphCalls,
    ConceptCalls,
    WalkCalls,
    NeighborCalls,
    SentenceCalls,
    WordCalls,
    StorageCalls,
):
    """How related are these words or sentences, and why? Threads can share one client."""
