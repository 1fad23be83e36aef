"""The ASGI application: the API, its health checks and the page, behind the guard."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib import import_module
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from lexwalk.service.http import answers
from lexwalk.service.http.failures import Failure, as_json
from lexwalk.service.http.guard import Guard
from lexwalk.service.http.page import add_page
from lexwalk.service.http.routing import CALLS, FAILURES, Dispatch, describe
from lexwalk.service.http.service import Service
from lexwalk.settings import Settings

import_module("lexwalk.service.http.calls")


def create_app(settings: Settings, token: str | None = None, hosts: Collection[str] | None = ()) -> FastAPI:
    """Serve a graph that is set up already. `hosts` are the names to answer to beside loopback's, or None for any."""
    service = Service(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        service.start()
        yield
        service.close()

    app = FastAPI(
        title="lexwalk",
        summary="How related are these words or sentences, and why?",
        version=version("lexwalk"),
        lifespan=lifespan,
        docs_url=None,  # Both docs pages load their scripts from the internet.
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: _no_such_call, Exception: _crashed},
    )

    @app.get("/health", response_model=answers.Health, operation_id="health")
    async def health() -> Response:
        """The process answers. This does no work."""
        return as_json({"status": "ok"})

    @app.get("/ready", response_model=answers.Readiness, responses={503: FAILURES[503]}, operation_id="ready")
    async def ready() -> Response:
        """The snapshot is open and the default measures are warm. Scoring is ready even while Neo4j is down."""
        return await service.readiness()

    describe(app)
    add_page(app)
    app.add_middleware(Dispatch, service)
    app.add_middleware(Guard, token, hosts)
    if token:
        _declare_token(app.openapi())
    return app


def _declare_token(spec: dict[str, Any]) -> None:
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path in CALLS:
        for operation in spec["paths"][path].values():
            operation["security"] = [{"token": []}]


async def _no_such_call(request: Request, error: HTTPException) -> Response:
    path = request.scope["path"]
    headers = {"Allow": ", ".join(CALLS[path].methods)} if path in CALLS else error.headers
    message = f"There is no {request.method} {path!r:.80}. /openapi.json lists the calls."
    return as_json(Failure(HTTPStatus(error.status_code).phrase.replace(" ", ""), message), error.status_code, headers)


async def _crashed(_: Request, __: Exception) -> Response:
    return as_json(Failure("InternalError", "This is a bug in lexwalk. The service's log has the details."), 500)
