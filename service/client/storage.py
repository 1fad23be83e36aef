"""The client's calls that load, export and look after the database."""

from lexwalk.service.client.base import Base


class StorageCalls(Base):
    pass
