"""How a request to GitHub fails, sorted by what the caller should do about it."""

from loose_ends.core.errors import InputError


class GitHubError(InputError):
    """The message names the request and GitHub's answer, and never holds a token."""


class Unavailable(GitHubError):
    """Worth trying again. A write may have taken effect all the same, so look before repeating it."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(Unavailable):
    """Worth trying again after `retry_after` seconds."""


class Refused(GitHubError):
    """The same request would get the same answer."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status

    @property
    def mendable(self) -> bool:
        """A wrong key, a permission that is not yet accepted or a suspension, which a person can put right."""
        return self.status in (401, 403)

    @property
    def absent(self) -> bool:
        """GitHub does not tell what is missing from what we may not see."""
        return self.status in (403, 404, 410)
