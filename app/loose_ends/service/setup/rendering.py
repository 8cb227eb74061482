"""The pages of set-up. Their addresses hold secrets, so nothing may cache, frame or refer to them."""

from secrets import token_urlsafe

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader(__package__, "pages"), autoescape=True, undefined=StrictUndefined)


def page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    nonce = token_urlsafe()
    own = f"'nonce-{nonce}'"
    headers = {
        "Cache-Control": "no-store",
        "Referrer-Policy": "strict-origin",
        "Content-Security-Policy": f"default-src 'none'; script-src {own}; style-src {own}; frame-ancestors 'none'",
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(nonce=nonce, **values), status, headers)


def notice(status: int, title: str, text: str) -> HTMLResponse:
    return page("notice", status, title=title, text=text)
