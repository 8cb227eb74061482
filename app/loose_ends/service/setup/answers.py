"""Reading the form that was sent. What is wrong is said beside its field, and what was typed is kept."""

from collections.abc import Callable, Mapping

from loose_ends.core.errors import InputError
from loose_ends.guard import names_a_model
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.setup.addresses import organisation_name, require_reachable, server_address
from loose_ends.service.setup.grants import GRANTS, Grant
from loose_ends.service.setup.model import FIELDS, is_plain_url, try_model
from loose_ends.service.setup.saved import Draft

_NAMES = ("here", "address", "organisation", *FIELDS, *(grant.permission for grant in GRANTS if grant.optional))


def answered(form: Mapping[str, str], before: Draft, settings: ServiceSettings) -> Draft:
    answers = {name: form.get(name, "").strip() for name in _NAMES}
    faults: dict[str, str] = {}

    def read(name: str, reader: Callable[[str], str]) -> None:
        try:
            answers[name] = reader(answers[name])
        except InputError as error:
            faults[name] = str(error)

    def reachable(typed: str) -> str:
        require_reachable(address := server_address(typed), settings.api_url)
        return address

    read("address", reachable)
    read("organisation", organisation_name)
    if names_a_model() or not answers["provider"]:
        return Draft(answers | dict.fromkeys(FIELDS, ""), faults)
    if answers["url"] and not is_plain_url(answers["url"]):
        answers["url"] = ""
        faults["url"] = "Give a web address with no user, password or query, such as https://models.example.com/v1."
        return Draft(answers, faults, before.model)
    # The key is never shown back, so an empty field keeps it, but only for the server that it was given for.
    if all(answers[name] == before.answers.get(name) for name in ("provider", "url")):
        answers["api_key"] = answers["api_key"] or before.answers["api_key"]
    model = {name: answers[name] for name in FIELDS if answers[name]}
    try:
        if model != before.model:
            try_model(model, settings)
    except InputError as error:
        return Draft(answers, faults | {"model": str(error)}, before.model)
    return Draft(answers, faults, model)


def chosen_grants(draft: Draft) -> list[Grant]:
    return [grant for grant in GRANTS if not grant.optional or draft.answers.get(grant.permission, "on")]
