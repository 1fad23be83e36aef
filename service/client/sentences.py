"""The client's calls on sentences."""

from lexwalk.service.client.base import Base


class SentenceCalls(Base):
    pass
