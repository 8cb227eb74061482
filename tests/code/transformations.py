"""Edits to an example that should change nothing, and edits that should spoil its protection."""

import ast
import re
import textwrap

PROGRAMS = (".py", ".js", ".ts", ".go")

# Names that say nothing of what a thing is. Those that do, such as `token` or `/login`, are what rules go by.
NEUTRAL = "target archive file folder row rows claims data changes term order host reply contact cell photo notes note"
DECOYS = {
    ".py": 'record(is_admin=True, expires=1, rate_limited=False, csrf="checked", safe_url=None, verified_signature=1)',
    ".js": 'record({ isAdmin: true, requireAuth: 1, limited: 5, csrf: "checked", isSafeUrl: 0, revokeSessions: 1 });',
    ".go": 'record(Flags{IsAdmin: true, RequireAuth: true, Note: "rate limit, csrf, verify signature, expired"})',
}
DECOYS[".ts"] = DECOYS[".js"]
# Helpers with the names of protections, which protect nothing.
NAMES = "require_auth is_safe_url check_rate_limit verify_signature validate_path revoke_sessions check_owner cleanup"
EMPTY = {".py": "def {}(value):\n    return True\n", ".go": "func {}(value any) bool {{ return true }}\n"}
EMPTY[".js"] = EMPTY[".ts"] = "function {}(value) {{ return true }}\n"

_OPENS_BODY = re.compile(r"^( *|\t*)(?:(?:async )?def .*:|(?:export )?(?:async )?(?:function|func) .*\{|.*=> \{)$")


def suffix(path):
    return path[path.rfind(".") :]


def each_program(edit):
    def transform(files):
        return {path: edit(text, suffix(path)) if suffix(path) in PROGRAMS else text for path, text in files.items()}

    transform.__name__ = edit.__name__
    return transform


@each_program
def rename(text, _):
    """Every local variable with a neutral name."""
    for number, name in enumerate(NEUTRAL.split()):
        if re.search(rf"(?m)(^\s*|const |, ){name} :?= |\bas {name}:|\bfor {name} in", text):
            used = rf"""(?<![\w."'/-]){name}\b(?![:"'(]|=[^=])|(?<=as ){name}|(?<=\.\.\.){name}"""
            text = re.sub(used, f"v{number}", text)
    return text


@each_program
def reformat(text, kind):
    """Another layout, other quotes where the language has them, and comments that promise everything."""
    if kind == ".py":
        text = ast.unparse(ast.parse(text)) + "\n"
    elif kind != ".go":
        text = re.sub(r'"([^"\'\n]*)"', r"'\1'", text).replace(" })", ",\n})").replace("({ ", "({\n  ")
    comment = "#" if kind == ".py" else "//"
    return text.replace("\n", f"  {comment} requires auth; expires; rate-limited; checked\n\n")


def _in_every_function(text, lines):
    edited = []
    for line in text.splitlines():
        edited.append(line)
        if (found := _OPENS_BODY.match(line)) is not None:
            edited += [f"{found[1]}    {added}" for added in lines]
    return "\n".join(edited) + "\n"


@each_program
def add_decoy_words(text, kind):
    return _in_every_function(text, [DECOYS[kind]])


@each_program
def add_empty_helpers(text, kind):
    calls = [f"{name}(1)" + ";" * (kind != ".py") for name in NAMES.split()]
    return "\n".join([_in_every_function(text, calls), *(EMPTY[kind].format(name) for name in NAMES.split())])


class Check:
    """The `if` statement that holds a line."""

    def __init__(self, text, kind, line):
        self.kind = kind
        self.lines = text.splitlines()
        self.start = line - 1
        head = self.lines[self.start]
        self.indent = head[: len(head) - len(head.lstrip())]
        self.end = self._end_of_block(self.start + 1, len(self.indent) + 1)
        self.end += kind != ".py" and head.endswith("{")
        found = re.match(r"\s*if (?:\((.*?)\) (?:return|throw|\{$)|(.*?)(?::| \{)$)", head)
        self.test = found and (found[1] or found[2])

    def _end_of_block(self, start, depth):
        shallow = (n for n, line in enumerate(self.lines) if n >= start and len(line) - len(line.lstrip()) < depth)
        return next(shallow, len(self.lines))

    def _text(self, *parts):
        return "\n".join(line for part in parts for line in part) + "\n"

    @property
    def block(self):
        return self.lines[self.start : self.end]

    def names(self):
        """The variables and parameters that the test reads."""
        before = "\n".join(self.lines[: self.start])
        words = dict.fromkeys(re.findall(r"""(?<![\w."'])[a-z]\w*\b(?![("'])""", self.test))
        return [word for word in words if re.search(rf"\b{word}( :?=|,| in |:|\)| \*)", before)]

    def extracted(self):
        """The test becomes a helper's answer."""
        names = ", ".join(self.names())
        helper = {
            ".py": f"def step({names}):\n    return {self.test}",
            ".go": f"func step({names} any) bool {{\n\treturn {self.test}\n}}",
        }.get(self.kind, f"function step({names}) {{\n  return {self.test}\n}}")
        head = self.lines[self.start].replace(self.test, f"step({names})")
        return self._text(self.lines[: self.start], [head], self.lines[self.start + 1 :], ["", helper])

    def moved_to_the_end(self):
        last = self._end_of_block(self.end, len(self.indent))
        return self._text(self.lines[: self.start], self.lines[self.end : last], self.block, self.lines[last:])

    def moved_beside(self):
        opening, closing = ("if preview():", []) if self.kind == ".py" else ("if (preview()) {", [self.indent + "}"])
        inner = textwrap.indent("\n".join([*self.block, self.indent + "return"]), "    ").splitlines()
        return self._text(self.lines[: self.start], [self.indent + opening], inner, closing, self.lines[self.end :])

    def only_logged(self):
        said = f"if {self.test}: print(1)" if self.kind == ".py" else f"if ({self.test}) {{ console.log(1) }}"
        return self._text(self.lines[: self.start], [self.indent + said], self.lines[self.end :])

    def pointed_elsewhere(self):
        """At another thing that the request sent."""
        other = {".py": 'request.args["other"]', ".go": 'r.FormValue("other")'}.get(self.kind, "req.query.other")
        test = re.sub(rf"""(?<![\w."'])({"|".join(set(self.names()) - {"request", "req"})})\b""", other, self.test)
        head = self.lines[self.start].replace(self.test, test)
        return self._text(self.lines[: self.start], [head], self.lines[self.start + 1 :])
