"""SQL, for which ast-grep has no grammar."""

import re

from loose_ends.inputs.code.syntax.language import Language


class Sql(Language):
    comment = re.compile(r"'[^']*'|(--.*|/\*[\s\S]*?(?:\*/|\Z))")
