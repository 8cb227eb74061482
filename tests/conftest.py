import os
from pathlib import Path

import pytest
from hypothesis import settings

from loose_ends.inputs.redaction import Redactor
from tests.support.service import SCANNER_CACHE

_MODEL_VARIABLES = ("OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "AZURE_", "OPENROUTER_", "OLLAMA_", "AWS_")
_AGENT_HOMES = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "PI_CODING_AGENT_DIR")
_OUTSIDE_VARIABLES = ("LOOSE_ENDS_", "GIT_", "GITHUB_", "GH_", *_AGENT_HOMES, *_MODEL_VARIABLES)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    """The scanner's rules are compiled once, and not by every worker and service while a test waits."""
    os.environ["KF_RULE_CACHE_DIR"] = str(SCANNER_CACHE)
    if not any(SCANNER_CACHE.glob("*")):
        Redactor(thorough=True).redact("any text")


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test sees the developer's model, service, git settings or cache."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(_OUTSIDE_VARIABLES)]:
            patch.delenv(name)
        home = tmp_path_factory.mktemp("home")
        patch.setenv("HOME", str(home))
        for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(home / name.lower()))
        yield


@pytest.fixture(scope="session")
def shared():
    """Real logs and labelled cases, which are kept beside the clone."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder
