"""Makes FastAPI routes of the calls."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response
from pydantic import BaseModel

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice
from lexwalk.relatedness.measures import MEASURES, Measure
from lexwalk.relatedness.walks.exact.parameters import check_names
from lexwalk.service.http import limits
from lexwalk.service.http.arguments import request_model
from lexwalk.service.http.calls import CALLS, Call
from lexwalk.service.http.failures import FAILURES, as_json
from lexwalk.service.http.limits import Arguments
from lexwalk.service.http.service import Service

_CLIENT_LEFT = 499
_ANY_WALK = next(entry for entry in MEASURES.values() if entry.cost == "walk")


def api(service: Service) -> APIRouter:
    router = APIRouter(responses=FAILURES)
    for name, call in CALLS.items():
        for verb in call.verbs:
            router.add_api_route(
                f"/{name}",
                _endpoint(service, name, call, in_body=verb == "POST"),
                methods=[verb],
                operation_id=name if verb == call.verbs[-1] else f"{name}_by_query",
                summary=name,
                description=(inspect.getdoc(call.method) or "").partition("\n")[0],
                response_model=call.answer,
            )
    return router


def _endpoint(service: Service, name: str, call: Call, in_body: bool) -> Callable[..., Awaitable[Response]]:
    model = request_model(name, call.method, call.types, body=in_body)
    has_notices = "report" in inspect.signature(call.method).parameters

    def work(arguments: Arguments) -> Response:
        notices: list[Notice] = []
        if has_notices:
            return as_json(call.answer(call.method(service.lw, **arguments, report=notices.append), notices))
        result = call.method(service.lw, **arguments)
        return as_json(result if isinstance(result, call.answer) else call.answer(result))

    async def endpoint(request: Request, asked: Annotated[model, Body() if in_body else Query()]) -> Response:  # type: ignore[valid-type]
        if in_body and request.query_params:
            raise InputError("A POST takes everything in its JSON body. Move the query string's values there.")
        if len(request.query_params) < len(request.query_params.multi_items()):
            raise InputError("A name occurs twice in the query string. To give a list, POST it as JSON.")
        arguments = _arguments(asked)
        pairs = call.size(arguments)
        if call.needs_database(arguments) and service.lw.has_database:
            run = service.with_database
        else:
            run = service.lane(arguments, pairs, call.slow).run
        return await _while_connected(request, run(lambda: work(arguments)))

    return endpoint


def _arguments(asked: BaseModel) -> Arguments:
    """The request as the client's method takes it."""
    arguments = dict(asked)
    parameters = arguments.pop("parameters", {})
    if "measure" in arguments:
        entry = Measure(arguments["measure"]).entry
        return arguments | {"measure": Measure(arguments["measure"], **limits.allowed(entry, parameters))}
    check_names(parameters)  # Only a walk takes parameters without a measure.
    return arguments | limits.allowed(_ANY_WALK, parameters)


async def _while_connected(request: Request, answer: Awaitable[Response]) -> Response:
    """Cancel the work if the client leaves before it is answered."""

    async def disconnection() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    tasks: list[asyncio.Future[Any]] = [asyncio.ensure_future(answer), asyncio.create_task(disconnection())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return tasks[0].result() if tasks[0].done() else Response(status_code=_CLIENT_LEFT)
    finally:
        for task in tasks:
            task.cancel()
