"""The client's calls on many words or texts at once."""

from lexwalk.service.client.base import Base


class WorkloadCalls(Base):
    pass
