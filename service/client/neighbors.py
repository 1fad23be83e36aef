"""The client's calls for a word's nearest words."""

from lexwalk.service.client.base import Base


class NeighborCalls(Base):
    pass
