"""The client's calls that compare measures with human ratings."""

from lexwalk.service.client.base import Base


class EvaluationCalls(Base):
    pass
