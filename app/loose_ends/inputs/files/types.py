"""What a file's name says about its content."""

from posixpath import basename, splitext

from loose_ends.core.change import Mode

_MODES: dict[str, Mode] = {"100644": "file", "100755": "executable", "120000": "link"}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PROGRAM_SUFFIXES = _words("""
    py pyw pyi js jsx mjs cjs ts tsx mts cts vue svelte astro rb rake erb haml slim php phtml twig go rs java jsp kt
    kts scala groovy gradle clj cs cshtml razor fs vb c h cc cpp cxx hpp m mm swift dart ex exs heex erl hs lua pl pm
    r jl zig nim sol sh bash zsh fish ps1 psm1 bat cmd sql prisma graphql proto tf tfvars hcl bicep nix rego html htm
    ejs hbs pug jinja jinja2 j2 yml yaml toml ini cfg conf properties env service rules mk dockerfile
""")
_PROGRAM_NAMES = _words("dockerfile containerfile makefile procfile gemfile rakefile jenkinsfile caddyfile vagrantfile")
_OTHER_TEXT_SUFFIXES = _words("json jsonc json5 xml css scss")
_BINARY_SUFFIXES = _words("""
    png jpg jpeg gif webp avif heic bmp ico icns tif tiff psd ai pdf doc docx xls xlsx ppt pptx odt woff woff2 ttf otf
    eot mp3 mp4 m4a mov avi mkv webm wav ogg flac zip gz tgz bz2 xz zst 7z rar tar jar war whl apk deb rpm dmg iso exe
    dll so dylib a o class pyc wasm bin dat db sqlite sqlite3 parquet npy npz pkl pt pth onnx h5 safetensors gguf glb mo
""")


def mode_of(git_mode: str) -> Mode | None:
    return _MODES.get(git_mode)


def suffix_of(path: str) -> str:
    return splitext(path)[1][1:].lower()


def is_program(path: str) -> bool:
    """Whether the name is that of code, a template or a program's settings."""
    name = basename(path).lower()
    return suffix_of(path) in _PROGRAM_SUFFIXES or name.partition(".")[0] in _PROGRAM_NAMES or name.startswith(".env")


def must_be_text(path: str) -> bool:
    return is_program(path) or suffix_of(path) in _OTHER_TEXT_SUFFIXES


def has_binary_name(path: str) -> bool:
    return suffix_of(path) in _BINARY_SUFFIXES


def is_binary(path: str, text: str) -> bool:
    """Unlike git, we do not let one NUL turn a program into a file that nobody reads."""
    looks_binary = "\0" in text or ("\ufffd" in text and has_binary_name(path))
    return looks_binary and not must_be_text(path) and not text.startswith("#!")
