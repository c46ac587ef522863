"""What the traced pages loaded."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import urldefrag

from surefoot.browsers.offline import Resource
from surefoot.traces.events import Exchange, member_of
from surefoot.traces.snapshots import Moment

_MOST_REDIRECTS = 5
_CREDENTIAL_HEADER = re.compile(r"auth|token|key|secret|session|[cx]srf", re.IGNORECASE)
_CONTENT = re.compile(r"html|json|x-component|turbo-stream")
_FAILED = Resource("", "text/plain")


class Network:
    def __init__(self) -> None:
        self._by_url: defaultdict[str, list[Exchange]] = defaultdict(list)

    def add(self, exchange: Exchange) -> None:
        self._by_url[urldefrag(exchange.request.url).url].append(exchange)

    def resource(self, moment: Moment, url: str) -> Resource | None:
        """As the page had it at that moment. Its name is that of a member of the archive."""
        if sheet := moment.sheets.get(url):
            return Resource(sheet, "text/css; charset=utf-8")
        for _ in range(_MOST_REDIRECTS):
            answered = [
                each
                for each in self._by_url.get(url, ())
                if each.request.method == "GET" and (each.response.redirect_url or _has_body(each))
            ]
            if not answered:
                return _FAILED if url in self._by_url else None
            response = (_last_by(answered, moment.time) or answered[0]).response
            if not response.redirect_url:
                return Resource(member_of(response.content), response.content.mime_type)
            url = response.redirect_url
        return None

    def style_sheets(self, moment: Moment) -> dict[str, str]:
        """The archive's member for each one that had been asked for by that moment."""
        return {
            each.request.url: member_of(each.response.content)
            for each in sorted(self._all(), key=lambda each: each.start)
            if each.start <= moment.time and _has_body(each) and "css" in each.response.content.mime_type
        } | moment.sheets

    def status_of(self, moment: Moment) -> int:
        """Of the response that gave the top page, or 0."""
        loads = self._by_url.get(urldefrag(moment.snapshot.url).url, [])
        pages = [each for each in loads if "json" not in each.response.content.mime_type]
        return last.response.status if (last := _last_by(pages, moment.time)) else 0

    def brought_content_after(self, moment: Moment) -> bool:
        return any(
            each.start + each.time > moment.time and _CONTENT.search(each.response.content.mime_type)
            for each in self._all()
        )

    def server_errors(self, since: float, until: float) -> list[Exchange]:
        return [
            each
            for each in self._all()
            if since <= each.start <= until
            and each.response.status >= 500
            and not each.request.url.endswith("/favicon.ico")
        ]

    def credentials(self) -> set[str]:
        """The values of cookies, and of the headers that carry a credential."""
        found: set[str] = set()
        for each in self._all():
            found.update(cookie.value for cookie in (*each.request.cookies, *each.response.cookies))
            found.update(
                header.value.rpartition(" ")[2]
                for header in each.request.headers
                if _CREDENTIAL_HEADER.search(header.name) and not header.name.startswith(":")
            )
        return found

    def _all(self) -> Iterator[Exchange]:
        return (each for exchanges in self._by_url.values() for each in exchanges)


def _has_body(exchange: Exchange) -> bool:
    """A response has none if its page was left before it had been read."""
    return exchange.response.status == 200 and bool(member_of(exchange.response.content))


def _last_by(exchanges: list[Exchange], time: float) -> Exchange | None:
    return max((each for each in exchanges if each.start <= time), key=lambda each: each.start, default=None)
