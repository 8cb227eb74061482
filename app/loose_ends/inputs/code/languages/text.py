"""Any file that is in no other language: templates, Dockerfiles, the settings of servers."""

import re

from loose_ends.inputs.code.syntax.language import Language


class Text(Language):
    comment = re.compile(r"(<!--[\s\S]*?(?:-->|\Z)|\{#.*|^[ \t]*(?:#|//).*)", re.MULTILINE)
