"""The model's price and the caps on one review. They come from the environment alone, never from a repository."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, NonNegativeInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from loose_ends.core.errors import InputError
from loose_ends.guard.models.types import Guard, Price

_PREFIX = "LOOSE_ENDS_GUARD_"
_PRICES = f"{_PREFIX}INPUT_PRICE and {_PREFIX}OUTPUT_PRICE"
_SAMPLE_TOKENS = 10_000  # few enough for the lowest tier, where a price rises with the prompt's length

_Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

    review_tokens: NonNegativeInt | None = None
    review_usd: _Dollars | None = None
    input_price: _Dollars | None = None
    output_price: _Dollars | None = None


def capped(guard: Guard) -> Guard:
    """The guard with its price and caps. Raises `InputError` for a cap that could not be kept."""
    try:
        settings = _Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{_PREFIX}{str(fault['loc'][0]).upper()} cannot be used: {fault['msg']}.") from None
    price = _given_price(settings) or _list_price(guard)
    guard = replace(guard, price=price, review_tokens=settings.review_tokens, review_usd=settings.review_usd)
    if settings.review_usd is not None:
        require_price(guard, f"{_PREFIX}REVIEW_USD")
    return guard


def require_price(guard: Guard, cap: str) -> None:
    if guard.price is None:
        raise InputError(
            f"{cap} cannot be kept to, because the price of {guard.model} is unknown. "
            f"Set {_PRICES}, in US dollars for a million tokens, or remove the cap."
        )


def _given_price(settings: _Settings) -> Price | None:
    if settings.input_price is None and settings.output_price is None:
        return None
    if settings.input_price is None or settings.output_price is None:
        raise InputError(f"Set both {_PRICES}, or neither.")
    return Price(settings.input_price, settings.output_price)


def _list_price(guard: Guard) -> Price | None:
    if guard.seller is None:
        return None
    from genai_prices import Usage, calc_price  # slow to import, and a service with no model needs none

    usage = Usage(input_tokens=_SAMPLE_TOKENS, output_tokens=_SAMPLE_TOKENS)
    try:
        sample = calc_price(usage, guard.model, provider_id=guard.seller)
    except LookupError:
        return None
    scale = 1_000_000 // _SAMPLE_TOKENS
    return Price(float(sample.input_price * scale), float(sample.output_price * scale), given=False)
