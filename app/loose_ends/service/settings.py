"""What the operator sets in the environment."""

from dataclasses import dataclass, field
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from pydantic import Field, HttpUrl, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict
from sentry_sdk.utils import Dsn

from loose_ends.core.errors import InputError
from loose_ends.github.api.client import PUBLIC_API_URL

PREFIX = "LOOSE_ENDS_"


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    github_app_id: int | None = None
    github_private_key: SecretStr | None = None  # PEM, or the path of a PEM file
    github_webhook_secret: SecretStr | None = None
    github_client_id: str | None = None  # with its secret, for signing in to the dashboard
    github_client_secret: SecretStr | None = None
    github_api_url: HttpUrl = HttpUrl(PUBLIC_API_URL)
    public_url: HttpUrl | None = None  # the dashboard's address, where that is not the webhook's
    database_url: SecretStr = SecretStr("sqlite:///loose-ends.sqlite")
    credentials_passphrase: SecretStr | None = None  # encrypts what `/setup` stores
    sentry_dsn: SecretStr | None = None
    allowed_owners: str | None = None  # separated by commas
    review_seconds: PositiveInt = 900
    log_days: NonNegativeInt = 30
    guard_delay_seconds: NonNegativeInt = 10
    guard_review_tokens: NonNegativeInt = 1_000_000
    guard_month_tokens: NonNegativeInt = 100_000_000
    guard_month_usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    guard_repository_month_usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)

    @field_validator("sentry_dsn")
    @classmethod
    def _is_a_dsn(cls, dsn: SecretStr | None) -> SecretStr | None:
        try:
            if dsn:
                Dsn(dsn.get_secret_value())
        except ValueError:
            raise PydanticCustomError("dsn", "This is not a Sentry DSN") from None
        return dsn

    @property
    def api_url(self) -> str:
        return str(self.github_api_url).rstrip("/")

    def allows(self, repository: str) -> bool:
        owners = (self.allowed_owners or "").lower().replace(",", " ").split()
        return self.allowed_owners is None or repository.partition("/")[0].lower() in owners


@dataclass(frozen=True, slots=True)
class Credentials:
    app_id: int
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    client_id: str | None = None
    client_secret: str | None = field(default=None, repr=False)


def load_settings() -> ServiceSettings:
    try:
        return ServiceSettings()
    except ValidationError as error:
        faults = (f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise InputError("\n".join(faults)) from None


def credentials_of(settings: ServiceSettings) -> Credentials | None:
    """None where the App has not been set up at all. Some credentials without the others are an error."""
    app_id, key, secret = settings.github_app_id, settings.github_private_key, settings.github_webhook_secret
    given = {"GITHUB_APP_ID": app_id, "GITHUB_PRIVATE_KEY": key, "GITHUB_WEBHOOK_SECRET": secret}
    missing = [PREFIX + name for name, value in given.items() if value is None]
    if len(missing) == len(given):
        return None
    if app_id is None or key is None or secret is None:
        raise InputError(f"Set {' and '.join(missing)} too. The App's page on GitHub has the value.")
    return Credentials(app_id, _private_key(key.get_secret_value()), secret.get_secret_value())


def sign_in_keys(settings: ServiceSettings, credentials: Credentials) -> tuple[str, str] | None:
    """The client id and secret. The environment's come first, so that they can be added to a saved App, or replaced."""
    given = settings.github_client_secret
    client_id = settings.github_client_id or credentials.client_id
    secret = given.get_secret_value() if given else credentials.client_secret
    return (client_id, secret) if client_id and secret else None


def _private_key(value: str) -> str:
    try:
        # Hosts that keep a variable on one line write its line ends as \n.
        pem = value.replace("\\n", "\n") if "-----BEGIN" in value else Path(value).expanduser().read_text()
        load_pem_private_key(pem.encode(), password=None)
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"{PREFIX}GITHUB_PRIVATE_KEY is neither a PEM private key nor the path of a readable file that holds one."
        ) from None
    return pem
