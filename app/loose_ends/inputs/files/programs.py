"""Which changed files are programs, and so must be read by a rule or the guard.

There is no end to languages, so a file is a program unless its name or its text shows it to be something else.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from posixpath import basename
from typing import Literal

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap
from loose_ends.inputs.files.types import has_binary_name, is_program, suffix_of

Nature = Literal["program", "settings", "content"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Documents, pictures, style sheets and data: nothing that a review could find owing.
_CONTENT = _words("""
    text rtf tex bib org pod man 1 mmd mermaid puml dot drawio excalidraw svg eps css scss sass less styl pcss csv tsv
    psv jsonl ndjson geojson log out golden snap map patch diff srt vtt ics eml strings stringsdict resx sum pub
""")
# They do not run, but they can open a port or grant a right.
_SETTINGS = _words("""
    txt json jsonc json5 xml xsd yml yaml toml ini cfg conf config cnf properties env plist entitlements xcconfig
    pbxproj xcscheme storyboard xib csproj fsproj vbproj sln props targets iml mod work in typed spec cff webmanifest
    service timer socket desktop list pem crt cer key asc proto graphql gql prisma avsc http example sample template
    dist bak orig old disabled dockerfile dockerignore gitignore ignore baseline allowlist neon enc slnx xaml mdc
""")
_PAGES = _words("html htm xhtml")
_SCRIPT_NAMES = _words("""
    makefile gnumakefile justfile rakefile jenkinsfile vagrantfile fastfile tiltfile .bashrc .zshrc .profile .envrc
""")
_XML_OR_JSON = re.compile(r'\s*(<\?xml|(\[\s*)?\{\s*"[^"\n]*"\s*:)')  # under one of their countless suffixes
_PROGRAMS_AS_DATA = _words("ipynb xsl xslt jspx tpl tmpl tftpl jsonnet")
_CODE_IN_PAGE = re.compile(r"<script\b|<[%?](?!xml)|\{[{%]|\$\{|\s(on[a-z]+|th:\w+)=", re.IGNORECASE)
_SCRIPT_IN_PICTURE = re.compile(r"<script\b|\son[a-z]+=|javascript:", re.IGNORECASE)
_SCRIPT_FOLDERS = re.compile(r"(?:^|/)(?:s?bin|scripts?|hooks|\.husky|\.githooks|cron\.\w+)/[^./]+$")
_BULK_CHARACTERS = 4000


def natures(change: Change) -> Iterator[tuple[FileChange, Nature]]:
    """Each file in the role of source, with what it is."""
    files = [file for file in change.files if file.role == "source"]
    unclear = [file.path for file in files if _needs_text(file.path) or file.mode == "executable"]
    whole = change.repository.read_many(unclear) if change.repository and unclear else {}
    for file in files:
        text = whole.get(file.path)
        yield file, _nature(file, text if isinstance(text, str) else "\n".join(it.text for it in file.lines()))


def is_bulk(file: FileChange) -> bool:
    """A picture, or a large change to a style sheet or to data: not worth what it would cost a model to read."""
    if file.role != "source" or suffix_of(file.path) not in _CONTENT:
        return False
    text = "\n".join(line.text for line in file.lines())
    return _nature(file, text) == "content" and (suffix_of(file.path) == "svg" or len(text) > _BULK_CHARACTERS)


def excusing_content(gap: Gap) -> Gap:
    """Data that was left out for its size is listed, like any other data."""
    excused = gap.kind == "too-large" and suffix_of(gap.path or "") in _CONTENT
    return replace(gap, kind="not-code") if excused else gap


def _is_bare_script(file: FileChange, text: str) -> bool:
    """A shell runs a file that has neither a suffix nor a `#!` line."""
    is_run = file.mode == "executable" or _SCRIPT_FOLDERS.search(file.path)
    is_named = suffix_of(file.path) or is_program(file.path) or basename(file.path).startswith(".")
    return bool(is_run and not is_named and text.strip())


def _needs_text(path: str) -> bool:
    suffix = suffix_of(path)
    return suffix in _PAGES or not (is_program(path) or suffix in _CONTENT or suffix in _SETTINGS)


def _nature(file: FileChange, text: str) -> Nature:
    path = file.path
    name, suffix = basename(path).lower(), suffix_of(path)
    if file.runs or text.startswith("#!") or name in _SCRIPT_NAMES or _is_bare_script(file, text):
        return "program"
    if suffix == "svg":
        return "program" if _SCRIPT_IN_PICTURE.search(text) else "content"
    if suffix in _PAGES:
        return "program" if _CODE_IN_PAGE.search(text) else "content"
    if suffix in _CONTENT or has_binary_name(path):
        return "content"
    # `.env.local` and `Dockerfile.prod` end in a variant, not in a language.
    is_variant = name.startswith((".env.", "dockerfile.", "containerfile."))
    is_data = not is_program(path) and suffix not in _PROGRAMS_AS_DATA and _XML_OR_JSON.match(text)
    return "settings" if not suffix or suffix in _SETTINGS or is_variant or is_data else "program"
