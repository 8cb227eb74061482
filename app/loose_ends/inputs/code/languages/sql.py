"""SQL, for which ast-grep has no grammar."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

import re

from loose_ends.inputs.code.syntax.language import Language


class Sql(Language):
    name = "sql"
    suffixes = {".sql": None}
    comment = re.compile(r"'[^']*'|(--.*|/\*[\s\S]*?(?:\*/|\Z))")
