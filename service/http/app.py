"""The ASGI application: the API, its health checks and the page, behind the guard."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response

from lexwalk.service.http import answers
from lexwalk.service.http.arguments import scalar_schema
from lexwalk.service.http.body import JsonBody
from lexwalk.service.http.failures import FAILURES, HANDLERS, as_json
from lexwalk.service.http.guard import OPEN_PATHS, Guard
from lexwalk.service.http.page import add_page
from lexwalk.service.http.routes import api
from lexwalk.service.http.service import Service
from lexwalk.settings import Settings


def create_app(
    settings: Settings, token: str | None = None, hosts: Collection[str] | None = (), index: Path | None = None
) -> FastAPI:
    """Serve a graph that is set up already. `hosts` are the names to answer to beside loopback's, or None for any."""
    service = Service(settings)
    if index:
        service.lw.hold_index(index)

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
        exception_handlers=HANDLERS,
    )

    @app.get("/health", response_model=answers.Health, operation_id="health")
    async def health() -> Response:
        """The process answers. This does no work."""
        return as_json({"status": "ok"})

    @app.get("/ready", response_model=answers.Readiness, responses={503: FAILURES[503]}, operation_id="ready")
    async def ready() -> Response:
        """The snapshot is open and the default measures are warm. Scoring is ready even while Neo4j is down."""
        return as_json(await service.readiness())

    @app.get("/ping", response_model=answers.Health, responses=FAILURES, operation_id="ping")
    async def ping() -> Response:
        """Does no work. Unlike /health it is guarded, so it tries a token."""
        return as_json({"status": "ok"})

    app.include_router(api(service))
    add_page(app)
    app.add_middleware(JsonBody)
    app.add_middleware(Guard, token, hosts)
    generate = app.openapi
    # The spec takes longer to make than all the rest, so it waits for its first request.
    app.openapi = cache(lambda: _completed(generate(), bool(token)))  # type: ignore[method-assign]
    return app


def _completed(spec: dict[str, Any], has_token: bool) -> dict[str, Any]:
    if has_token:
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in spec["paths"].items():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                parameter["schema"] = scalar_schema(parameter["schema"])
            if has_token and path not in OPEN_PATHS:
                operation["security"] = [{"token": []}]
    return spec
