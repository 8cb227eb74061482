"""What a file is for, as far as its own name and text tell. A file that is not plainly something else is source."""

import re
from collections.abc import Iterable
from functools import lru_cache
from posixpath import basename

from loose_ends.core.change import FileChange, Role
from loose_ends.core.globs import path_matches
from loose_ends.inputs.files.generated import has_generators_form
from loose_ends.inputs.files.types import is_program, suffix_of

UNREVIEWED: frozenset[Role] = frozenset({"generated", "lock", "binary", "submodule", "link"})


def _patterns(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_LOCKS = _patterns("""
    *.lock *.lockb *.lockfile package-lock.json npm-shrinkwrap.json pnpm-lock.yaml go.sum go.work.sum
    packages.lock.json Package.resolved .terraform.lock.hcl pylock.toml
""")
# Data that a tool writes, and that nothing runs.
_GENERATED_DATA = _patterns("""
    *.js.map *.mjs.map *.css.map *.ts.map *.min.css *.snap *.po *.pot *.xlf *.xliff *.arb *.tsbuildinfo
    **/meta/*_snapshot.json **/meta/_journal.json **/migrations/**/snapshot.json .snapshot-*.json **/.sqlx/query-*.json
    **/locales/**/*.json **/locale/**/*.json **/i18n/**/*.json **/translations/**/*.json **/lang/**/*.json
    **/config/locales/**/*.yml !package.json !composer.json !deno.json !vercel.json
""")
_TEST_FOLDERS = _patterns("test/ tests/ __tests__/ __mocks__/ testdata/ e2e/ cypress/ *.Tests/ **/spec/**/*.rb")
_TEST_NAMES = _patterns("""
    test_*.py *_test.py tests.py conftest.py *_test.go *_test.rb *_spec.rb *_test.exs *_test.dart *.test.[jt]s
    *.test.[jt]sx *.test.[cm][jt]s *.spec.[jt]s *.spec.[jt]sx *.spec.[cm][jt]s *.e2e-spec.ts *.cy.[jt]s *.tftest.hcl
""")
_DOCS_SUFFIXES = frozenset({"md", "mdx", "markdown", "rst", "adoc"})
_DOCS_NAMES = re.compile(r"(readme|licen[cs]e|copying|notice|authors|changelog|changes|contributors)(\.txt)?", re.I)

# Places whose files a platform or a framework runs because they lie there, with no import.
_CONVENTIONS = {
    kind: re.compile(rf"(?:^|/)(?:{places})")
    for kind, places in {
        "workflow": r"^\.github/(workflows/[^/]+\.ya?ml|actions/.+/action\.ya?ml)$|^\.gitlab-ci\.yml$|^\.circleci/",
        "hook": r"\.husky/|\.githooks/|cron\.\w+/|docker-entrypoint[\w-]*\.d/|config/initializers/",
        "route": r"app/(.+/)?(route|page)\.[jt]sx?$|\+(server|page|layout)[\w.]*$|pages/.+\.([jt]sx?|vue|astro)$"
        r"|(server/api|routes)/.+\.[jt]sx?$|^api/.+\.[jt]s$|app/controllers/|app/Http/"
        r"|(supabase|netlify)/(edge-)?functions/(?!tests/)|(public|public_html|www|wwwroot|htdocs)/",
        "middleware": r"^(src/)?(middleware|proxy|hooks\.server)\.[jt]s$|server/middleware/",
        "task": r"management/commands/[^/]+$|(migrations|migrate|alembic/versions)/[^/]+$|app/jobs/|lib/tasks/",
        "compiled": r"src/main/(java|kotlin|scala|resources)/",
    }.items()
}
_LOADS_ANY_NAME = re.compile(r"(?:^|/)(management/commands|alembic/versions)/[^/]+$|(?:^|/)migrations/\d[^/]+$")
_TEST_FOLDER = re.compile(r"(?:^|/)(?:tests?|e2e)/")
_SAMPLES = re.compile(r"(?:^|/)(?:__\w+__|fixtures?|test_?data|examples?|samples?)/")
# `test` is also the name of an environment, beside `staging` and `prod`.
_ENVIRONMENT = re.compile(
    r"(?:^|/)(?:envs?|environments?|stages?|overlays|clusters?|deploy(?:ments?)?|k8s|kubernetes|infra(?:structure)?"
    r"|terraform|inventor(?:y|ies))/(?:[^/]+/)*(?:test|e2e)/"
)
_INFRASTRUCTURE = frozenset({"tf", "tfvars", "hcl", "bicep"})
_DEPLOYED = _INFRASTRUCTURE | {"yml", "yaml", "json", "toml", "conf", "env", "sql", ""}

_TEST_FRAMEWORK = re.compile(r"^(?:import|from) (?:pytest|unittest|django\.test)", re.MULTILINE)
_HOLDS_TESTS = re.compile(
    r"^[ \t]*(?:assert\b|(?:describe|it|test)(?:\.\w+)?[ (]+['\"`])"
    rf"|\.assert\w+\(|\bexpect\(|{_TEST_FRAMEWORK.pattern}",
    re.MULTILINE,
)
_SERVES = re.compile(
    r"^(?:@\w+\.(?:route|get|post|put|patch|delete|websocket)\(|class handler\(|def \w*handler\(event|urlpatterns\b)",
    re.MULTILINE,
)
_KEEPS_STATE = re.compile(r'^[ \t]*(?:backend "(?!local)|cloud \{|remote_state \{)', re.MULTILINE)
_FENCE = re.compile(r"[ \t>]*(`{3,}|~{3,})")
_INLINE_CODE = re.compile(r"`[^`\n]*`")
_SCRIPT_IN_DOCUMENT = re.compile(r"^ {0,3}<script\b|\A---(?:js|javascript)\b", re.MULTILINE)
_CODE_IN_MDX = re.compile(
    r"^export (?:async |default )*function|^export .{0,200}(?:=>|\w\()|\{\s*(?:await )?[\w.]+\(|\son[A-Z]\w+=\{"
    r"|dangerouslySetInnerHTML|[{=]\s*process\.env\b",
    re.MULTILINE,
)


@lru_cache(maxsize=50_000)
def role_by_name(path: str) -> Role:
    """A first guess. Of a changed file, ask `Roles`."""
    role = _role_named(path)
    return "source" if role != "source" and _runs_where_it_lies(path, role) else role


class Roles:
    """The role of any file of a project. What the change showed a file to be counts before its name."""

    def __init__(self, changed: Iterable[FileChange]) -> None:
        self._changed = {file.path: file.role for file in changed}
        self.misnamed = frozenset(it for it in self._changed if self.is_test(it) != (role_by_name(it) == "test"))

    def of(self, path: str) -> Role:
        return self._changed.get(path) or role_by_name(path)

    def is_test(self, path: str) -> bool:
        return self.of(path) == "test"


def role_of(path: str, text: str) -> Role:
    """`text` is as much of the file as is known. It begins with a blank line where its first line is not."""
    role = role_by_name(path)
    if role == "source":
        return "generated" if has_generators_form(path, text) else role
    if role == "test":
        return "source" if _is_live(path, text) else role
    return "source" if text.startswith("#!") or (role == "docs" and _document_runs(path, text)) else role


def convention_of(path: str) -> str | None:
    return next((kind for kind, places in _CONVENTIONS.items() if places.search(path)), None)


def is_plain_test(path: str, text: str) -> bool:
    """Its name and its text agree that it is a test, and not a helper that an application might share."""
    if path.endswith(".py") and not path_matches(path, _TEST_FOLDERS):  # `test_connection.py` may assert things too
        return _has_test_name(path) and bool(_TEST_FRAMEWORK.search(text))
    return _has_test_name(path) and (path.endswith("_test.go") or bool(_HOLDS_TESTS.search(text)))


def is_served(path: str) -> bool:
    return convention_of(path) == "route"


def may_be_deployed(path: str) -> bool:
    return suffix_of(path) in _DEPLOYED and not _has_test_name(path) and not _SAMPLES.search(path)


def _role_named(path: str) -> Role:
    if _is_named(path, _LOCKS):
        return "lock"
    if _is_named(path, _GENERATED_DATA):
        return "generated"
    if suffix_of(path) in _DOCS_SUFFIXES or _DOCS_NAMES.fullmatch(basename(path)):
        return "docs"
    return "test" if _has_test_name(path) or path_matches(path, _TEST_FOLDERS) else "source"


def _runs_where_it_lies(path: str, role: Role) -> bool:
    if role != "test":
        return convention_of(path) == "workflow" and role != "docs"
    folder = _TEST_FOLDER.search(path)
    if _has_test_name(path) or not folder:
        return not folder and bool(_LOADS_ANY_NAME.search(path))
    is_environment = suffix_of(path) in _INFRASTRUCTURE or _ENVIRONMENT.search(path)
    if is_environment and may_be_deployed(path) and "/tests/" not in f"/{path}":
        return True
    # Below a place that is served, `test` is part of a URL. A test's own sample application lies the other way round.
    starts = (found.start() for places in _CONVENTIONS.values() if (found := places.search(path)))
    return not _SAMPLES.search(path) and any(start < folder.start() for start in starts)


def _is_live(path: str, text: str) -> bool:
    """Something that is named like a test, holds none, and serves requests or manages lasting resources."""
    if suffix_of(path) in _INFRASTRUCTURE:
        return may_be_deployed(path) and bool(_KEEPS_STATE.search(text))
    named_only = not path_matches(path, _TEST_FOLDERS)
    return named_only and bool(_SERVES.search(text)) and not _HOLDS_TESTS.search(text)


def _document_runs(path: str, text: str) -> bool:
    """A site's generator runs MDX, and serves a page's scripts. Code that is only shown does not count."""
    is_mdx = suffix_of(path) == "mdx"
    if not (_SCRIPT_IN_DOCUMENT.search(text) or (is_mdx and _CODE_IN_MDX.search(text))):
        return False
    if suffix_of(path) == "rst":
        return ".. raw:: html" in text
    lines, fence = [], ""
    for line in text.split("\n"):
        mark = _FENCE.match(line)
        if mark and mark[1].startswith(fence):
            fence = "" if fence else mark[1]
        elif not fence:
            lines.append(_INLINE_CODE.sub("", line))
    prose = "\n".join(lines)
    return bool(_SCRIPT_IN_DOCUMENT.search(prose) or (is_mdx and _CODE_IN_MDX.search(prose)))


def _has_test_name(path: str) -> bool:
    return path_matches(basename(path), _TEST_NAMES)


def _is_named(path: str, patterns: tuple[str, ...]) -> bool:
    """A pattern also matches everything in a folder of that name, which would let `x.lock/` hide a program."""
    if not path_matches(path, patterns):
        return False
    in_such_a_folder = path_matches(path.rpartition("/")[0], patterns)
    return not (in_such_a_folder and (is_program(path) or not path_matches(basename(path), patterns)))
