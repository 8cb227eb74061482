"""Tokens that may upload logs to one repository. Only their hashes are stored."""

import hashlib
import secrets
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.errors import InputError
from loose_ends.service.store.columns import now
from loose_ends.service.store.tables import RepositoryRow, TokenRow

TOKEN_PREFIX = "loose_ends_"


def create_token(session: Session, repository_id: int, label: str) -> tuple[int, str]:
    """Its id, and the token itself, which cannot be had again."""
    token = TOKEN_PREFIX + secrets.token_hex(24)
    session.add(row := TokenRow(repository_id=repository_id, digest=_digest(token), label=label))
    session.flush()
    return row.id, token


def all_tokens(session: Session) -> Sequence[TokenRow]:
    return session.scalars(sa.select(TokenRow).order_by(TokenRow.id)).all()


def revoke_token(session: Session, token_id: int) -> None:
    row = session.get(TokenRow, token_id)
    if row is None:
        raise InputError(f"No token has the id {token_id}. `loose-ends token list` shows them.")
    session.delete(row)


def use_token(session: Session, token: str) -> RepositoryRow | None:
    """The repository that it is bound to."""
    row = session.scalar(sa.select(TokenRow).filter_by(digest=_digest(token)))
    if row is None:
        return None
    row.used_at = now()
    return row.repository


def _digest(token: str) -> str:
    # The token is random and long, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
