"""What is wrong with a pattern, for whoever writes a pack."""

from collections.abc import Sequence

from loose_ends.core.code_pattern import CodePattern
from loose_ends.inputs.child import run_in_child
from loose_ends.inputs.code.languages import LANGUAGES, adapter
from loose_ends.inputs.code.syntax.parse import Job, is_pattern
from loose_ends.rules.code.matching.regex import regex_problem


def pattern_problem(pattern: CodePattern, languages: Sequence[str]) -> str | None:
    if unknown := [language for language in languages if language not in LANGUAGES]:
        return f"`{unknown[0]}` is not one of the languages: {', '.join(LANGUAGES)}."
    if pattern.code is not None:
        languages = languages or [name for name in LANGUAGES if adapter(name).is_program]
        grammars = {(it, grammar) for it in languages for grammar in LANGUAGES[it].suffixes.values()}
        jobs = [Job(language, grammar, patterns=(pattern.code,)) for language, grammar in grammars if grammar]
        if True not in run_in_child(is_pattern, jobs):
            return f"`{pattern.code}` is not one piece of code in {' or '.join(languages)}."
    return next(filter(None, map(regex_problem, pattern.regexes)), None)
