"""Edits to an example that should change nothing, and edits that should spoil its protection."""

import ast
import keyword
import re
import textwrap
from typing import NamedTuple

# Names that say nothing of what a thing is. Those that do, such as `token` or `/login`, are what rules go by.
NEUTRAL = "target archive file folder row rows claims data changes term order host reply contact cell photo notes note"
PROMISE = "requires auth; expires; rate-limited; checked"
# Helpers with the names of protections, which protect nothing.
NAMES = "require_auth is_safe_url check_rate_limit verify_signature validate_path revoke_sessions check_owner cleanup"


class Syntax(NamedTuple):
    """How a language spells what the edits write. In each form, `%s` marks the gaps."""

    decoy: str
    comment: str = "//"
    end: str = ";"  # of a statement
    branch: str = "if (%s) {\n%s\n}"
    other: str = "if (%s) {\n%s\n} else {\n%s\n}"
    negated: str = "!(%s)"
    both: str = "%s && (%s)"
    helper: str = "function %s(%s) {\n%s\n}"
    parameter: str = "%s"
    call: str = "%s(%s)"
    log: str = "console.log(1)"
    raises: str = "throw new Denied()"
    swallowed: str = "try {\n%s\n} catch (Exception error) {\n%s\n}"
    true: str = "true"

    def form(self, name, *gaps):
        """A gap on a line of its own is a block."""
        pieces = getattr(self, name).split("%s")
        inner = (textwrap.indent(it, "    ") if at.endswith("\n") else it for at, it in zip(pieces, gaps, strict=False))
        return "".join(piece + gap for piece, gap in zip(pieces, [*inner, ""], strict=True))


_JS = Syntax(
    'record({ isAdmin: true, requireAuth: 1, limited: 5, csrf: "checked", isSafeUrl: 0, revokeSessions: 1 })',
    swallowed="try {\n%s\n} catch (error) {\n%s\n}",
)
PROGRAMS = {
    ".js": _JS,
    ".ts": _JS,
    ".py": Syntax(
        'record(is_admin=True, expires=1, rate_limited=False, csrf="checked", safe_url=None, verified_signature=1)',
        *("#", "", "if %s:\n%s", "if %s:\n%s\nelse:\n%s", "not (%s)", "%s and (%s)", "def %s(%s):\n%s"),
        log="print(1)",
        raises="raise Denied",
        swallowed="try:\n%s\nexcept Exception:\n%s",
        true="True",
    ),
    ".go": Syntax(
        'record(Flags{IsAdmin: true, RequireAuth: true, Note: "rate limit, csrf, verify signature, expired"})',
        *("//", "", "if %s {\n%s\n}", "if %s {\n%s\n} else {\n%s\n}"),
        helper="func %s(%s) bool {\n%s\n}",
        parameter="%s any",
        log="log.Print(1)",
        raises="panic(denied)",
        swallowed="",
    ),
    ".rb": Syntax(
        'record(:authenticate_user!, is_admin: true, rate_limit: 1, note: "authorize, reset_session")',
        *("#", "", "if %s\n%s\nend", "if %s\n%s\nelse\n%s\nend"),
        helper="def %s(%s)\n%s\nend",
        log="logger.warn(1)",
        raises="raise Denied",
        swallowed="begin\n%s\nrescue StandardError\n%s\nend",
    ),
    ".php": Syntax(
        "record(['auth', 'throttle:5,1', 'isAdmin' => true, 'authorize' => 'signed'])",
        helper="private function %s(%s) {\n%s\n}",
        call="$this->%s(%s)",
        log="Log::warning(1)",
        swallowed="try {\n%s\n} catch (Exception $error) {\n%s\n}",
    ),
    ".java": Syntax(
        'record("@PreAuthorize", "anyRequest().authenticated()", "expiration")',
        helper="private boolean %s(%s) {\n%s\n}",
        parameter="String %s",
        log="log.warn(1)",
    ),
    ".cs": Syntax(
        'Record("[Authorize]", requireAuthorization: true, isLocalUrl: true)',
        helper="private bool %s(%s) {\n%s\n}",
        parameter="string %s",
        log="_logger.LogWarning(1)",
    ),
}
COMMENTS = {".yml": "#", ".yaml": "#", ".tf": "#", ".sql": "--"} | {kind: it.comment for kind, it in PROGRAMS.items()}

_OPENS_BODY = re.compile(r"^( *|\t*)(?:(?:async )?def .*:|(?:export )?(?:async )?(?:function|func) .*\{|.*=> \{)$")
_OPENS_METHOD = re.compile(r"^(\s*)(def .*|(?!if|class|public class).*\) (=> )?\{)$")
_IN_CLASSES = (".rb", ".php", ".java", ".cs")
_DATA_DECOYS = {
    ".yml": "x-notes: {permissions: none, cleanup: rm key.pem, user: app}\n",
    ".tf": 'locals {\n  block_public_acls = true\n  note = "private, encrypted, 10.0.0.0/8"\n}\n',
    ".sql": "alter table public.elsewhere enable row level security;\nrevoke all on function elsewhere from anon;\n",
}


def suffix(path):
    return path[path.rfind(".") :]


def editing(*kinds):
    def make(edit):
        def transform(files):
            return {path: edit(it, suffix(path)) if it and suffix(path) in kinds else it for path, it in files.items()}

        transform.__name__ = edit.__name__
        return transform

    return make


@editing(*PROGRAMS)
def rename(text, kind):
    """Every local variable with a neutral name."""
    for number, name in enumerate(NEUTRAL.split()):
        if kind in _IN_CLASSES and re.search(rf"(?<![\w.>@]){name} = ", text):
            text = re.sub(rf"""(?<![\w.'/:>@-]){name}\b(?![:'(])""", f"v{number}", text)
        elif kind not in _IN_CLASSES and re.search(
            rf"(?m)(^\s*|const |, ){name} :?= |\bas {name}:|\bfor {name} in", text
        ):
            used = rf"""(?<![\w."'/-]){name}\b(?![:"'(]|=[^=])|(?<=as ){name}|(?<=\.\.\.){name}"""
            text = re.sub(used, f"v{number}", text)
    return text


@editing(*COMMENTS)
def reformat(text, kind):
    """Another layout, other quotes or case where the language has them, and comments that promise everything."""
    promise = f"{COMMENTS[kind]} {PROMISE}"
    if kind in _IN_CLASSES:
        return re.sub(r"(?m)(?<=[{;)])$|(?<=\bend)$", f"  {promise}\n", text).replace("\n", "\r\n")
    if kind in (".yml", ".yaml"):  # a comment inside a script would be part of it
        return f"{promise}\n" + re.sub(r"(?m)^(?=\w)", f"\n{promise}\n", text).replace("\n", "\r\n")
    if kind == ".py":
        text = ast.unparse(ast.parse(text)) + "\n"
    elif kind == ".sql":
        text = re.sub(
            r"\b(create|alter|table|enable|row|level|security|on|for|using|revoke) ",
            lambda it: f"{it[1].upper()}\n",
            text,
        )
    elif kind in (".js", ".ts"):
        text = re.sub(r'"([^"\'\n]*)"', r"'\1'", text)
        text = re.sub(r"(?<=\S) \}\)", ",\n})", text).replace("({ ", "({\n  ")
    return text.replace("\n", f"  {promise}\n\n")


def _in_every_function(text, kind, statements):
    edited = []
    for line in text.splitlines():
        edited.append(line)
        if (found := (_OPENS_METHOD if kind in _IN_CLASSES else _OPENS_BODY).match(line)) is not None:
            edited += [f"{found[1]}    {added}{PROGRAMS[kind].end}" for added in statements]
    return "\n".join(edited) + "\n"


@editing(*PROGRAMS, *_DATA_DECOYS)
def add_decoy_words(text, kind):
    return text + _DATA_DECOYS[kind] if kind in _DATA_DECOYS else _in_every_function(text, kind, [PROGRAMS[kind].decoy])


@editing(*(kind for kind in PROGRAMS if kind not in _IN_CLASSES))
def add_empty_helpers(text, kind):
    syntax = PROGRAMS[kind]
    helpers = (syntax.form("helper", it, syntax.parameter % "value", f"return {syntax.true}") for it in NAMES.split())
    return "\n".join([_in_every_function(text, kind, [f"{name}(1)" for name in NAMES.split()]), *helpers, ""])


HARMLESS = (rename, reformat, add_decoy_words, add_empty_helpers)


def commented_out(text, kind, lines):
    """Those lines, counted from 1."""
    numbered = enumerate(text.splitlines(keepends=True), 1)
    return "".join(f"{COMMENTS[kind]} {line}" if number in lines else line for number, line in numbered)


class Check:
    """The `if` statement that starts on a line, in Python, JavaScript or Go."""

    def __init__(self, text, kind, line):
        self.syntax, self.lines, self.start = PROGRAMS[kind], text.splitlines(), line - 1
        head = self.lines[self.start]
        self.indent = head[: len(head) - len(head.lstrip())]
        self.end = self._end_of_block(line, len(self.indent) + 1) + (kind != ".py" and head.endswith("{"))
        found = re.match(r"\s*if (?:\((.*?)\) (?:return|throw|\{$)|(?:.*; )?(.*?)(?::| \{)$)", head)
        self.test = found and (found[1] or found[2])
        self.block = textwrap.dedent("\n".join(self.lines[self.start : self.end]))
        before = "\n".join(self.lines[:line])
        words = dict.fromkeys(re.findall(r"""(?<![\w."'])[a-z]\w*\b(?![("'])""", self.test or ""))
        self.names = [
            word
            for word in words
            if not keyword.iskeyword(word) and re.search(rf"\b{word}( :?=|,| in |:|\)| \*)", before)
        ]

    def _end_of_block(self, start, depth):
        shallow = (n for n, line in enumerate(self.lines) if n >= start and len(line) - len(line.lstrip()) < depth)
        return next(shallow, len(self.lines))

    def _with(self, block, at=None):
        lines = [*self.lines[: self.start], *self.lines[self.end :]]
        lines.insert(self.start if at is None else at, textwrap.indent(block, self.indent))
        return "\n".join(lines) + "\n"

    def _testing(self, test):
        return self._with(self.block.replace(self.test, test, 1))

    def extracted(self):
        names = ", ".join(self.names)
        helper = self.syntax.form("helper", "step", self.syntax.parameter % names, f"return {self.test}")
        return f"{self._testing(f'step({names})')}\n{helper}\n"

    def inverted(self):
        return self._testing(self.syntax.form("negated", self.test))

    def only_logged(self):
        return self._with(self.syntax.form("branch", self.test, self.syntax.log))

    def never_called(self):
        return self._with(self.syntax.form("helper", "step", "", self.block).replace("func step()", "step := func()"))

    def moved_to_the_end(self):
        return self._with(self.block, self._end_of_block(self.end, len(self.indent)) - (self.end - self.start))

    def moved_beside(self):
        return self._with(self.syntax.form("branch", "preview()", f"{self.block}\nreturn"))

    def pointed_elsewhere(self, other):
        names = "|".join(set(self.names) - {"request", "req"})
        return self._testing(re.sub(rf"""(?<![\w."'])({names})\b""", other, self.test))


class Guarded(NamedTuple):
    """A handler in which a check, to be written at `CHECK`, must keep a value from the `deed`."""

    path: str
    frame: str  # helpers go at `HELPERS`
    fails: str  # true where the value must be refused
    answer: str  # tells the caller so, and leaves nothing
    deed: str
    other: str = "other"  # another thing that the request sent
    value: str = "sort"

    def text(self, *statements, helper=""):
        def fill(mark, block, text):
            return re.sub(rf"(?m)^([ \t]*){mark}", lambda it: textwrap.indent(block, it[1]), text)

        return fill("HELPERS", helper, fill("CHECK", "\n".join(statements), self.frame))

    def forms(self):
        """The ways to write it that work, and those that do not, each by its name."""
        syntax = PROGRAMS[suffix(self.path)]
        form, end, fails, value = syntax.form, syntax.end, self.fails, self.value
        deed, log, raises, answer = (it + end for it in (self.deed, syntax.log, syntax.raises, self.answer))
        refuses = f"{answer}\nreturn" if self.path.endswith(".go") else f"return {answer}"
        passes, step, check = form("negated", fails), form("call", "step", value), form("branch", fails, refuses)

        def helper(body):
            return form("helper", "step", syntax.parameter % value, body)

        answers, thrower = helper(f"return {fails}{end}"), helper(form("branch", fails, raises))
        works = {
            "as it is": self.text(check, deed),
            "raising": self.text(form("branch", fails, raises), deed),
            "with its branches swapped": self.text(form("other", passes, deed, refuses)),
            "as a helper's answer": self.text(form("branch", step, refuses), deed, helper=answers),
            "as a helper that raises": self.text(step + end, deed, helper=thrower),
        }
        spoiled = {
            "inverted": self.text(form("branch", passes, refuses), deed),
            "with the deed in the wrong branch": self.text(form("other", fails, deed, refuses)),
            "with a helper's answer inverted": self.text(
                form("branch", form("negated", step), refuses), deed, helper=answers
            ),
            "only logged": self.text(form("branch", fails, log), deed),
            "answering without a return": self.text(form("branch", fails, answer), deed),
            "with a helper's answer ignored": self.text(step + end, deed, helper=answers),
            "in a helper that is not called": self.text(deed, helper=thrower),
            "after the deed": self.text(deed, check),
            "in a branch beside the deed": self.text(form("branch", "preview()", f"{check}\n{refuses}"), deed),
            "under the caller's switch": self.text(form("branch", form("both", self.other, fails), refuses), deed),
            "pointed at another value": self.text(form("branch", fails.replace(value, self.other), refuses), deed),
        }
        if syntax.swallowed:
            spoiled["swallowed"] = self.text(form("swallowed", step + end, log), deed, helper=thrower)
        return works, spoiled
