"""The client's calls for exact walks."""

from lexwalk.service.client.base import Base


class WalkCalls(Base):
    pass
