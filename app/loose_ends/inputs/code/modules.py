"""Which files an import names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from loose_ends.inputs.code.languages import language_of

FOLDERS_OWN = ("__init__", "index")  # a file that is imported by its folder's name
_SCRIPT_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")
_MANIFESTS = ("package.json", "go.mod", "pyproject.toml", "setup.py", "manage.py")
_QUOTED_PATH = re.compile(r"""["']([\w@~#$-]*[./][\w@./\[\]()-]*)["']""")
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)", re.MULTILINE)


def module_name(path: str) -> str:
    """The word that an import of this file must hold."""
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    return posixpath.basename(folder) if name in FOLDERS_OWN or language_of(path) == "go" else name


def named_modules(text: str, language: str) -> set[str]:
    """All that the text may import, and more, found without parsing it."""
    modules = set(_QUOTED_PATH.findall(text))
    if language == "python":
        modules |= {module.rpartition(".")[0] for module in modules}
        for origin, names in _PYTHON_IMPORT.findall(text):
            dot = "." if origin.strip(".") else ""
            modules |= {origin, *(origin + dot + name for name in re.findall(r"[\w.]+", names))}
    return modules - {""}


def tail_of(module: str, language: str) -> str:
    """One of the `tails` of every file that the module may be, told without knowing who imports it."""
    if language == "python":
        return module.lstrip(".").replace(".", "/")
    if not module.startswith("."):
        return ""
    stem = posixpath.splitext(module)[0] if module.endswith(_SCRIPT_ENDINGS) else module
    return "/".join(part for part in posixpath.normpath(stem).split("/") if part not in (".", ".."))


def tails(path: str) -> list[str]:
    """For `a/b/index.js`: `a/b/index`, `b/index`, `index`, `a/b`, `b` and nothing."""
    parts = posixpath.splitext(path)[0].split("/")
    wholes = [parts, parts[:-1]] if parts[-1] in FOLDERS_OWN else [parts]
    return [*("/".join(whole[start:]) for whole in wholes for start in range(len(whole))), ""]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first; the last is the root, ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def closeness(path: str, other: str) -> int:
    """How many leading folders two files share."""
    return len(_folders_of(path) & _folders_of(other))


@lru_cache(maxsize=20_000)
def _folders_of(path: str) -> frozenset[str]:
    return frozenset(folders_above(path))


class Modules:
    """Search paths and aliases are not read from build settings: the nearest folder in which a name exists wins."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._present = frozenset(paths)
        self._python_roots: dict[tuple[str, int], list[str]] = {}
        self._resolved: dict[tuple[str, str, str], tuple[str, ...]] = {}

    def resolve(self, importer: str, module: str) -> tuple[str, ...]:
        """One file, every file of a Go package, or none for a library."""
        key = (importer.rpartition("/")[0], language_of(importer), module)
        if key not in self._resolved:
            find = {"python": self._python, "go": self._go}.get(language_of(importer), self._javascript)
            self._resolved[key] = tuple(find(importer, module))
        return () if self._resolved[key] == (importer,) else self._resolved[key]

    def beside(self, path: str) -> list[str]:
        """The files of its language in its folder, itself included."""
        return self._folders.get((path.rpartition("/")[0], language_of(path)), [])

    def written_in(self, language: str) -> list[str]:
        return [
            path for (_, its_language), paths in self._folders.items() if its_language == language for path in paths
        ]

    def package_root(self, path: str) -> str:
        """The nearest folder with a manifest. Folder conventions do not reach beyond it."""
        rooted = (f for f in folders_above(path) if self._first(posixpath.join(f, name) for name in _MANIFESTS))
        return next(rooted, "")

    def _python(self, importer: str, module: str) -> Sequence[str]:
        name = module.lstrip(".")
        stem = name.replace(".", "/")
        endings = (f"{stem}.py", f"{stem}/__init__.py") if name else ("__init__.py",)
        roots = self._roots(importer, len(module) - len(name))
        return self._first(root + ending for root in roots for ending in endings)

    def _roots(self, importer: str, dots: int) -> list[str]:
        """The folders in which a Python import is looked for, each ending in a slash but the top."""
        key = (importer.rpartition("/")[0], dots)
        if key not in self._python_roots:
            folders = [f"{folder}/".lstrip("/") for folder in folders_above(importer)]
            outside = [folder for folder in folders if not folder or f"{folder}__init__.py" not in self._present]
            absolute = [*outside, *(f"{folder}src/" for folder in outside)]
            self._python_roots[key] = folders[dots - 1 : dots] if dots else absolute
        return self._python_roots[key]

    def _javascript(self, importer: str, module: str) -> Sequence[str]:
        if module.startswith("."):
            stems = [posixpath.normpath(posixpath.join(posixpath.dirname(importer), module))]
        elif "/" in module:  # an alias such as `@/lib/db` or `@shared/db`, or a workspace's package
            rest = module.partition("/")[2]
            names = [
                module.lstrip("@~#$/"),
                *([rest, f"packages/{rest}", f"packages/{rest}/src"] * (module[0] in "@~#")),
            ]
            stems = [
                posixpath.join(f, src, name) for f in folders_above(importer) for src in ("", "src") for name in names
            ]
        else:
            return ()
        stems = [posixpath.splitext(stem)[0] if stem.endswith(_SCRIPT_ENDINGS) else stem for stem in stems]
        names = [name for stem in stems for name in (stem, posixpath.normpath(f"{stem}/index"))]
        return self._first(name + ending for name in names for ending in _SCRIPT_ENDINGS)

    def _go(self, importer: str, module: str) -> Sequence[str]:
        parts = module.split("/")
        for dropped in range(1, len(parts)):
            for root in folders_above(importer):
                if files := self.beside(posixpath.join(root, *parts[dropped:], "any.go")):
                    return files
        return ()

    def _first(self, candidates: Iterable[str]) -> Sequence[str]:
        return list(islice(filter(self._present.__contains__, candidates), 1))

    @cached_property
    def _folders(self) -> dict[tuple[str, str], list[str]]:
        folders = defaultdict(list)
        for path in self.paths:
            folders[path.rpartition("/")[0], language_of(path)].append(path)
        return folders
