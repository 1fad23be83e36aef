"""The client's calls that change the graph."""

from lexwalk.service.client.base import Base


class EditCalls(Base):
    pass
