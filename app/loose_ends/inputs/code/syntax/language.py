"""What the engine asks of a language. `Program` and `Data` answer most of it from a few tables."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Import, Outline, Span

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules


class Language:
    """As it stands, a language with no grammar and no imports."""

    is_program = False
    line_ends = "\r"  # besides the line feed
    comment = re.compile("(?!)")  # where there is no grammar: the first group is a comment

    # Names.
    reference = re.compile(  # it looks behind only from a first letter, which halves the time
        rb"[A-Za-z_$](?:(?<![\w$.].)|(?<=\.\.\..)|(?<=\)\..))[\w$]*(?:\s*[?!]?\.\s*[A-Za-z_$][\w$]*)*"
    )
    dot = re.compile(rb"\s*[?!]?\.\s*")  # what stands between the parts of a `reference`
    selves: tuple[str, ...] = ()  # what a method calls its own object
    implicit_self = False  # a bare name may be a method of the class around it
    shares_folder = False  # a file sees what the others in its folder define
    autoloads = False  # a name that nothing imports or defines is tried as a module, and a package is one application
    joins_packages = False  # the build may make one application of several packages
    accessor: re.Pattern[bytes] | None = None  # a call without arguments; its group, if any, is the field that it reads
    methods_apart = False  # methods are written outside their type
    default_export = ""  # the name of what a file exports without one
    definition = re.compile("(?!)")  # finds, without parsing, the names that a file defines: each match's last group

    # Files.
    folders_own: tuple[str, ...] = ()  # the stems of those that are imported by their folder's name

    def __init__(self, name: str, suffixes: Mapping[str, str | None]) -> None:
        self.name = name  # what a vocabulary's `languages` calls it
        self.suffixes = suffixes

    def outline(self, root: SgNode) -> Outline:
        raise NotImplementedError

    def parsable(self, text: str) -> str:
        """The text for the parser, with every character in its place."""
        return text

    def unread(self, root: SgNode) -> Iterable[SgNode]:
        return root.find_all(kind="ERROR")

    def search(self, root: SgNode, pattern: str) -> list[SgNode]:
        """The matches of an ast-grep pattern."""
        return root.find_all(pattern=pattern)

    def comments_in(self, text: str) -> tuple[Span, ...]:
        return tuple(Span(*found.span()) for found in self.comment.finditer(text) if found[1])

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        """The files of a module; none for a library. The answer may depend on the importer's folder, not its name."""
        return ()

    def files_of(self, importer: str, found: Import, modules: Modules) -> tuple[str, ...]:
        return modules.resolve(importer, found.module)

    def member_of(self, importer: str, found: Import, modules: Modules) -> str:
        """What an import takes from its files; empty where it takes them whole."""
        return found.member

    def dotted_module(self, module: str) -> str:
        """As patterns spell it."""
        return module.replace("/", ".")

    def named_modules(self, text: str) -> set[str]:
        """All that the text may import, and more, found without parsing it."""
        return set()

    def module_name(self, path: str) -> str:
        """The word that an import of this file must hold."""
        folder, name = posixpath.split(posixpath.splitext(path)[0])
        return posixpath.basename(folder) if name in self.folders_own else name

    def tail_of(self, module: str) -> str:
        """How the path of every file that the module may be ends, without its suffix. Empty is always right."""
        return ""

    def exports_unnamed(self, text: str) -> bool:
        """Whether a file can use something of this one without writing its name."""
        return False
