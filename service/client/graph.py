"""The client's calls that query and explain from the graph."""

from lexwalk.service.client.base import Base


class GraphCalls(Base):
    pass
