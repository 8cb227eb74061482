"""From a template to a response, and the small words that the templates share."""

import re
from datetime import datetime
from hashlib import sha256
from importlib.resources import files
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from loose_ends.core.money import dollars
from loose_ends.reports import wording
from loose_ends.service.store.columns import now

# The report's timeline is laid out by `style` attributes. No page has a script.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
STYLES = {name: (files(__package__) / "pages" / f"{name}.css").read_text() for name in ("frame", "pages")}
_CODE = re.compile(r"`([^`]+)`")


def html(text: str, status: int = 200) -> HTMLResponse:
    return HTMLResponse(text.encode(errors="replace"), status, HEADERS)


def rendered(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.html").render(**values)


def macros(name: str, **values: object) -> Any:
    return _TEMPLATES.get_template(f"{name}.html").make_module(values)


def notice(status: int, title: str, text: str, link: tuple[str, str] = ("/ledger", "Go to the ledger")) -> HTMLResponse:
    return html(rendered("notice", visit=None, title=title, text=text, link=link), status)


def _with_code(text: str) -> Markup:
    """Only the backticks have a meaning."""
    pieces = enumerate(_CODE.split(text))
    return Markup().join(Markup("<code>{}</code>").format(it) if place % 2 else escape(it) for place, it in pieces)


def _days_from(moment: datetime) -> int:
    return (now().date() - moment.date()).days


_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(wording=wording, style_version=sha256(repr(STYLES).encode()).hexdigest()[:8])
_TEMPLATES.filters.update(with_code=_with_code, days_from=_days_from, dollars=dollars, number="{:,}".format)
