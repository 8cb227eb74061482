"""A service that people can sign in to, and a person's client without a browser."""

import html
import re

import httpx

from tests.support.service import Service


def with_dashboard(github, folder, **settings):
    keys = {"github_client_id": github.client_id, "github_client_secret": github.client_secret}
    service = Service(github, folder, **{**keys, **settings})
    github.service_url = service.url
    return service


def new_client(service):
    return httpx.Client(base_url=service.url, follow_redirects=True, trust_env=False, verify=False, timeout=60)


def way_back(choice_page, login):
    """The address to which the loopback GitHub sends that person's browser."""
    return html.unescape(re.search(rf'href="([^"]+)">{login}<', choice_page.text)[1])


def signed_in(service, login):
    client = new_client(service)
    client.get(way_back(client.get("/ledger"), login)).raise_for_status()
    return client


def hidden_fields(page, action):
    """Those of the first form whose action ends so."""
    form = re.search(rf'<form method="post" action="[^"]*{action}">(.*?)</form>', page.text, re.DOTALL)[1]
    return {name: html.unescape(value) for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', form)}
