"""What every request must pass, and the headers that every answer carries."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from sharktoy_table.web import addresses
from sharktoy_table.web.limits import Refused

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "sharktoy",
    "X-Content-Type-Options": "nosniff",
}
_STATUS = {"link": 403, "full": 409, "size": 413, "disk": 507}


def guard(lan: bool) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get(hdrs.HOST, "")
        if not addresses.is_ours(addresses.name_in(host), lan):
            raise web.HTTPForbidden(text="Use an address that `sharktoy table` printed.")
        if not _from_our_page(request, host):
            raise web.HTTPForbidden(text="Only the table's own page may ask this.")
        try:
            return await handler(request)
        except Refused as refusal:
            return web.json_response(refusal.as_message(), status=_STATUS.get(refusal.code, 400))

    return check


def _from_our_page(request: web.Request, host: str) -> bool:
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is None:  # A browser leaves it out only when it fetches a file.
        return request.method in ("GET", "HEAD") and hdrs.UPGRADE not in request.headers
    return origin.lower() == f"http://{host.lower()}"


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    if response.content_type == "image/svg+xml":
        # Or Chromium fetches the sheet for each new figure, which stays blank if that fails.
        response.headers["Cache-Control"] = "max-age=600"
    else:  # A page from an older release must never talk to a newer server.
        response.headers["Cache-Control"] = "no-cache" if request.method == "GET" else "no-store"
