"""Quick patterns for secrets. Each starts at a keyword and looks a bounded way on, so time stays linear."""

import re
from collections.abc import Callable, Iterator

from ahocorasick_rs import BytesAhoCorasick

from loose_ends.core.frozen import frozen
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.inputs.redaction.assignments import KEYWORDS, assigned_secrets
from loose_ends.inputs.redaction.values import is_expression, is_literal, looks_random

Span = tuple[int, int]

# One shell word, without its quotes, which may themselves be escaped inside JSON.
_WORD = r"""(?:\\?"([^"\\\r\n]{1,500})\\?"|'([^'\r\n]{1,500})'|([^\s'"`\\;|&<>()-][^\s'"`\\;|&<>()]{0,500}))"""
_SAME_COMMAND = r"\b[^\n|;&]{0,200}?(?:\\\n[^\n|;&]{0,100}?){0,8}?\s"
_SECRET_VARIABLE = r"[A-Z0-9_]{0,60}(?:PASSWORD|SECRET|TOKEN|(?:API|SECRET)_KEY)"
_VENDOR_TOKENS = r"""(?x)(?:\b|(?<=\\n))(
    gh[pousr]_[A-Za-z0-9_]{20,}(?:\.[\w-]{8,}){0,2} | github_pat_\w{20,} | gl(?:pat|ptt|rt|dt|sa)[-_][\w-]{16,}
  | sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,} | sk-[A-Za-z0-9]{20,} | [sr]k_(?:live|test)_[A-Za-z0-9]{10,}
  | whsec_[A-Za-z0-9+/=]{16,} | xox[abeprs]-[\w-]{10,} | xapp-\d-[\w-]{10,} | AIza[\w-]{30,} | ya29\.[\w.-]{20,}
  | GOCSPX-[\w-]{20,} | (?:npm|hf|gsk|sbp|shpat|dop_v1|lin_api)_[A-Za-z0-9]{30,} | pypi-Ag[\w-]{30,}
  | hv[sbr]\.[\w-]{20,} | SG\.[\w-]{16,64}\.[\w-]{16,} | (?:dckr_pat|sb_secret)_[\w-]{20,} | tskey-[\w-]{20,}
  | AGE-SECRET-KEY-1[A-Z0-9]{40,} | (?<!-)eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}
)"""
_AWS_SECRET = r"A[KS]IA[A-Z0-9]{16}\b[\s\S]{0,120}?(?<![\w+/])([A-Za-z0-9+/]{40})(?![\w+/])"
_VENDOR_HINTS = (
    *("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat", "glptt", "glrt", "gldt", "glsa", "sk-", "k_live_"),
    *("k_test_", "whsec_", "xox", "xapp-", "aiza", "ya29.", "gocspx-", "npm_", "hf_", "gsk_", "sbp_", "shpat_"),
    *("dop_v1_", "lin_api_", "pypi-ag", "hvs.", "hvb.", "hvr.", "sg.", "sb_secret_", "tskey-", "age-secret-", "eyj"),
)


@frozen
class _Pattern:
    hints: tuple[str, ...]  # lower case; text with none of them is not searched
    regex: str  # the last group that matches is the secret
    accepts: Callable[[str], object] = is_literal


def _not_a_word(value: str) -> bool:
    return is_literal(value) and not is_expression(value.replace("-", "_"))


def _is_chosen(value: str) -> bool:
    """In prose, a digit is what tells a password from the next word."""
    return _not_a_word(value) and bool(re.search(r"\d", value))


def _is_mixed(value: str) -> bool:
    return looks_random(value) and not value.startswith("/") and not PLACEHOLDER.search(value)


_PATTERNS = (
    _Pattern(_VENDOR_HINTS, _VENDOR_TOKENS),
    # URLs
    _Pattern(("://",), r"""://[^\s:/@'"\[]{0,200}:(?!\d+/)([^\s'",]{1,300}?)@(?![^\s/'"]{0,100}@)[\w\[$%{<]"""),
    _Pattern(("://",), r"://([\w-]{20,300})(?::x-oauth-basic|:)?@", looks_random),
    _Pattern(
        ("sig=", "signature=", "key=", "code="),
        r"(?i)[?&](?:sig|[\w-]{0,9}signature|key|code)=([\w%+/.=-]{16,})",
        _not_a_word,
    ),
    _Pattern(("hooks.slack", "/webhooks/"), r"(?:hooks\.slack\.com/services/\w+/\w+|/api/webhooks/\d+)/([\w-]{16,})"),
    # Headers
    _Pattern(
        ("authorization",),
        r"""(?i)authorization[\\"'\]]{0,3} ?[:=,] ?[\\"']{0,2}(?:bearer|basic|token|bot|apikey) +([\w.~+/=|:-]{6,})""",
    ),
    _Pattern(("authorization",), r"""(?i)authorization[\\"']{0,2}: ?[\\"']{0,2}([\w.~+/=-]{16,})""", _not_a_word),
    _Pattern(("bearer ",), r"(?i)bearer +([\w.~+/=-]{12,})", _not_a_word),
    _Pattern(("cookie",), r"""(?i)(?:cookie: ?|--cookie ['"]?)[\w.-]{1,60}=([\w%.~+/=:|-]{12,})""", _not_a_word),
    _Pattern(("sess", "sid="), r"(?i)(?:session(?:id)?|sessid|[. _]sid)=([\w%.~+/=:|-]{16,})", _is_mixed),
    # Command lines
    _Pattern(("mysql", "mariadb"), rf"(?:mysql|mariadb)[a-z-]{{0,12}}{_SAME_COMMAND}-p{_WORD}"),
    _Pattern(("sshpass",), rf"sshpass +-p ?{_WORD}"),
    _Pattern(("login",), rf"(?:docker|podman|registry|az|oc|cf) login{_SAME_COMMAND}-p +{_WORD}"),
    _Pattern(("mongo",), rf"mongo(?:sh|dump|restore|export|import){_SAME_COMMAND}-p +{_WORD}"),
    _Pattern(("redis-cli",), rf"redis-cli{_SAME_COMMAND}(?:-a|AUTH) +{_WORD}"),
    _Pattern(("sqlcmd", "zip "), rf"(?:sqlcmd|zip){_SAME_COMMAND}-P +{_WORD}"),
    _Pattern(("ldap",), rf"ldap[a-z]{{3,6}}{_SAME_COMMAND}-w +{_WORD}"),
    _Pattern(("ssh-keygen",), rf"ssh-keygen{_SAME_COMMAND}-N +{_WORD}"),
    _Pattern(("htpasswd",), rf"htpasswd +-[A-Za-z]{{0,4}}b[A-Za-z]{{0,4}} +(?:\S{{1,200}} +){{2}}{_WORD}"),
    _Pattern(("htpasswd",), rf"htpasswd +-(?=[A-Za-z]{{0,4}}n)[A-Za-z]{{0,4}}b[A-Za-z]{{0,4}} +\S{{1,200}} +{_WORD}"),
    _Pattern(("password(",), r"""(?i)(?:set|make|hash)_?password\(["']([^\s"']{6,200})["']"""),
    _Pattern(
        ("curl",), rf"""curl{_SAME_COMMAND}(?:-u ?|--user[ =])[\\'"]{{0,2}}[^\s:'"]{{0,100}}:([^\s'"\\]{{1,300}})"""
    ),
    _Pattern(
        ("http -", "https -"), r"""\bhttps? (?:-\S+ ){0,5}(?:-a |--auth[ =])['"]?[^\s:'"]{1,100}:([^\s'"]{1,300})"""
    ),
    _Pattern(("securestring ",), rf"ConvertTo-SecureString (?:-String )?{_WORD}"),
    _Pattern(("define",), rf"""define ?\( ?['"]{_SECRET_VARIABLE}['"], ?['"]([^'"\n]{{4,300}})"""),
    _Pattern(("pass:",), r"""-pass(?:in|out|word)? +['"]?pass:([^\s'"]{1,300})"""),
    _Pattern(("storepass", "keypass", "requirepass"), rf"(?:storepass|keypass|requirepass) +{_WORD}"),
    _Pattern(("chpasswd",), r"""echo +['"]?[\w.-]{1,60}:([^\s'"]{1,200})['"]? *\| *(?:sudo +)?chpasswd"""),
    _Pattern(
        ("stdin", "sudo -s", "--with-token"),
        rf"(?:echo(?: -n)?|printf(?: '?%s'?)?) +{_WORD} *\|"
        r"[^\n|;&]{0,200}?(?:--password-stdin|--stdin|--with-token|sudo -S)",
    ),
    _Pattern(("secret set",), rf"gh secret set{_SAME_COMMAND}(?:-b|--body)[ =]{_WORD}"),
    _Pattern(("vault ",), rf"vault (?:login|operator unseal) +{_WORD}", _not_a_word),
    _Pattern(("configure set",), rf"configure set \S{{0,40}}(?:secret_access_key|session_token) +{_WORD}"),
    _Pattern(("openssl ",), rf"openssl (?:enc|aes){_SAME_COMMAND}-k +{_WORD}"),
    _Pattern(("useradd", "usermod"), rf"user(?:add|mod){_SAME_COMMAND}-p +{_WORD}"),
    # Code and settings: XML, a Kubernetes variable, a Dockerfile's, and calls whose second argument is the secret
    _Pattern(("</",), r"(?i)<[\w-]{0,40}(?:password|secret|token|api_?key|accesskey)>([^<\s]{4,4000})</"),
    _Pattern(("value:",), rf"name: {_SECRET_VARIABLE}\s{{1,60}}(?:\+ *)?value: {_WORD}"),
    _Pattern(("env ",), rf"ENV {_SECRET_VARIABLE} +{_WORD}"),
    _Pattern(
        ("auth=(", "basicauth(", ".login(", "jwt."),
        r"""(?:auth=|BasicAuth|\.login|jwt\.(?:sign|verify|encode|decode))\([^(),\n]{1,200}, ?"""
        r"""["']([^\s"']{6,500})["']""",
    ),
    # SQL
    _Pattern(
        ("password", "identified"),
        r"""(?i)\b(?:password|identified(?: with \w{1,40})? by) +"""
        r"""(?:\\?'|\\")([^\s'"\\][^'"\\\r\n]{0,200})\\?['"](?!\w)""",
    ),
    # Output: .netrc, a password said in prose, Docker's config.json, and an AWS secret key beside its id
    _Pattern(("machine ",), r"machine +\S{1,200}\s+login +\S{1,200}\s+password +(\S{1,300})"),
    _Pattern(
        ("password",),
        r"""(?i)password (?:is:?|was|(?:re)?set to|to) +[`'"]?([^\s`'"]{5,200}[^\s`'".,;)])""",
        _is_chosen,
    ),
    _Pattern(
        ("password for", "key", "token", "secret"),
        r"(?i)\b(?:password for \S{1,60}|(?:api|secret|access|unseal|recovery) key(?: \d)?|token is|secret is):? +"
        r"([^\s`'\"]{7,4000}[^\s`'\".,;)])",
        lambda value: _is_chosen(value) and not re.match("A[KS]IA", value),
    ),
    _Pattern(('"key"',), r'"key": ?"([\w+/=-]{24,4000})"', lambda value: _is_mixed(value) and not value.islower()),
    _Pattern(('"auth',), r'"auth\\?": ?\\?"([A-Za-z0-9+/=]{12,})', _not_a_word),
    _Pattern(
        ("akia", "asia"),
        _AWS_SECRET,
        lambda value: not re.fullmatch(r"[0-9a-f]+", value),
    ),
)
_HINTS = sorted({*KEYWORDS, *(hint for pattern in _PATTERNS for hint in pattern.hints)})
_HINT_SEARCH = BytesAhoCorasick([hint.encode() for hint in _HINTS])
_VENDOR_SEARCH = BytesAhoCorasick([hint.encode() for hint in (*_VENDOR_HINTS, "akia", "asia")])

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){0,16000}+)(-----END)?"
)
_KEY_LINE = re.compile(r"\\+[nr]|([A-Za-z0-9/][A-Za-z0-9+/=]*)")
_ONLY_BASE64 = re.compile(r"[A-Za-z0-9+/=\s\\]*")
_FULL_KEY_LINE = 40


def secret_spans(text: str) -> Iterator[Span]:
    """Where secrets stand. Spans may overlap, and none crosses the end of a line."""
    # Lowered as ASCII, which keeps every character in its place.
    hits = _HINT_SEARCH.find_matches_as_indexes(text.encode("ascii", "replace").lower(), overlapping=True)
    hints = {_HINTS[number] for number, _, _ in hits}
    for pattern in _PATTERNS if hints else ():
        if not hints.isdisjoint(pattern.hints):
            for match in re.finditer(pattern.regex, text):
                if match.lastindex and pattern.accepts(match[match.lastindex]):
                    yield match.span(match.lastindex)
    yield from assigned_secrets(text, (start for number, start, _ in hits if _HINTS[number] in KEYWORDS))
    yield from _private_key_lines(text)


def vendor_spans(text: str) -> Iterator[Span]:
    """Those of the secrets whose form alone shows what they are. A signed token may be public, or long expired."""
    if _VENDOR_SEARCH.find_matches_as_indexes(text.encode("ascii", "replace").lower()):
        yield from (match.span(1) for match in re.finditer(_VENDOR_TOKENS, text) if not match[1].startswith("eyJ"))
        yield from (match.span(1) for match in re.finditer(_AWS_SECRET, text) if not match[1].islower())
    yield from _private_key_lines(text)


def _private_key_lines(text: str) -> Iterator[Span]:
    """Line by line, so that diff signs and line numbers stay, and one line quoted alone is still known."""
    for block in _PRIVATE_KEY.finditer(text):
        runs = [run for run in _KEY_LINE.finditer(text, *block.span(1)) if run[1]]
        if PLACEHOLDER.search(block[1]):
            secret = [run for run in runs if len(run[1]) >= _FULL_KEY_LINE]
        elif block[2] and _ONLY_BASE64.fullmatch(block[1]):
            secret = [run for run in runs if not run[1].isdigit()]
        else:
            secret = [run for run in runs if len(run[1]) >= _FULL_KEY_LINE or looks_random(run[1])]
            if secret and block[2]:  # the last line is as short as it happens to be
                secret += [run for run in runs if run.start() > secret[-1].start() and not run[1].isdigit()]
        yield from (run.span() for run in secret)
