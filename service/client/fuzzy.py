"""The client's calls on fuzzy words."""

from lexwalk.service.client.base import Base


class FuzzyCalls(Base):
    pass
