"""Logs as people have them, and files that are no log."""

import copy
import gzip
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, LOG_JSON_VALUE_BYTES, MB
from loose_ends.inputs.logs import dump_log, parse_log, read_log
from loose_ends.inputs.logs.lines import zstd
from tests.logs.examples import EXAMPLES
from tests.support.logs import claude_call, claude_session, lines, parse

UNKNOWN = {"type": "from-the-future", "detail": {"type": 3}}
VARIANTS = {
    "gzip": lambda records: gzip.compress(lines(records).encode()),
    "zstandard": lambda records: zstd.compress(lines(records).encode()),
    "bom": lambda records: lines(records).encode("utf-8-sig"),
    "utf-16": lambda records: lines(records).replace("\n", "\r\n").encode("utf-16"),
    "blank lines": lambda records: "\n" + lines(records).replace("\n", "\n \n\n"),
    "banner": lambda records: "$ agent --json\n\x1b[1mAgent 2.0\x1b[0m\n[INFO] {ready}\n" + lines(records),
    "colour": lambda records: "".join(f"\x1b[32m{json.dumps(record)}\x1b[0m\n" for record in records),
    "job log": lambda records: "".join(f"2026-01-01T10:00:00.0Z {json.dumps(record)}\n" for record in records),
    "cut-off last line": lambda records: lines(records) + lines(records[-1:])[:25],
    "unknown records": lambda records: lines([UNKNOWN, *records[:2], UNKNOWN, *records[2:], UNKNOWN]),
    "file twice": lambda records: lines(records * 2),
    "each record twice": lambda records: lines([record for record in records for _ in range(2)]),
    "array": json.dumps,
    "indented array": lambda records: "Agent 2.0\n" + json.dumps(records, indent=2) + "\nBye\n",
    "indented records": lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
    "settings above": lambda records: json.dumps({"servers": ["a"]}, indent=2) + "\n[INFO] ready\n" + lines(records),
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_way_of_saving_a_log_gives_one_result(example):
    records = EXAMPLES[example][0]
    for name, variant in VARIANTS.items():
        assert parse(variant(records)) == parse(records), name


def test_a_pipe_is_read_like_a_file():
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    records = claude_session("ls")
    assert parse_log(Pipe(VARIANTS["gzip"](records)), "run") == parse(records)


def test_a_record_lost_in_the_middle_makes_the_log_partial():
    records = claude_session("ls", "id")
    assert parse(lines(records[:3]) + '{"type": "assis\n' + lines(records[3:])) == replace(parse(records), partial=True)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_that_was_cut_off_is_partial(indent):
    log = parse(json.dumps(claude_session("ls", "id"), indent=indent)[:-30])
    assert ([step.ok for step in log.steps], log.partial) == ([True, None], True)


def test_our_own_form_is_partial_when_cut_and_refused_when_newer():
    dumped = dump_log(parse(claude_session("ls", "id")))
    assert parse(dumped[:-20]).partial
    with pytest.raises(InputError, match="newer version"):
        parse(dumped.replace(b'"loose_ends_log": 1', b'"loose_ends_log": 2'))


def test_half_a_surrogate_pair_and_colour_codes_in_output_are_dropped():
    log = parse(json.dumps(claude_call("1", "ls", "\x1b[34mdir\x1b[0m \ud83d")))
    assert log.steps[0].output == "dir ?"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (gzip.compress(b"", mtime=0), "it is empty"),
        (b"\x89PNG\r\n\x1a\n" + b"a" * 500, "picture"),
        (b"\xff\xd8\xff\xe0" + bytes(range(256)), "picture"),
        (bytes(range(256)) * 9, "binary"),
        (gzip.compress(bytes(range(256)), mtime=0)[:-9], "gzip data is damaged"),
        (zstd.compress(bytes(range(256)))[:-9], "Zstandard data is damaged"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n", "Git LFS pointer"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ("[\n" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{\n  "messages": [\n    {"role": "user", "content": "Hi"},\n', "cut off"),
        ('{"name": "shop"}', "known format"),
        ("[]", "known format"),
        ("[1, 2]", "known format"),
        ("null", "known format"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_what_is_no_log_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=f"Cannot read the log run: .*{cause}"):
        parse(content)


def test_a_log_over_the_limit_is_refused_packed_or_not(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(LOG_BYTES + 1)
    (tmp_path / "packed").write_bytes(gzip.compress(b"\n" * MB) * (LOG_BYTES // MB + 1))
    (tmp_path / "zstandard").write_bytes(zstd.compress(b"\n" * MB) * (LOG_BYTES // MB + 1))
    for name in ("sparse", "packed", "zstandard"):
        with pytest.raises(InputError, match="limit of 256 MB"):
            read_log(tmp_path / name)


@pytest.mark.parametrize("piece", [b" " * MB, b" " * MB + b"\n"], ids=["one line", "many lines"])
def test_one_json_value_has_a_lower_limit(piece):
    with pytest.raises(InputError, match="limit of 64 MB"):
        parse(gzip.compress(b"[\n") + gzip.compress(piece) * (LOG_JSON_VALUE_BYTES // MB + 1))


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("example", EXAMPLES)
@settings(max_examples=25)
@given(data=st.data())
def test_fields_of_the_wrong_type_never_crash_a_reader(example, data):
    records = copy.deepcopy(EXAMPLES[example][0])
    wrong = st.sampled_from([None, True, 7, "", "\ud800", [], {}, [[]], [None], [{}], {"type": {}}])
    for holder, key in data.draw(st.lists(st.sampled_from(list(places(records))), min_size=1, max_size=4)):
        holder[key] = data.draw(wrong)
    try:
        log = parse(json.dumps(records))
    except InputError:
        return
    assert parse(dump_log(log)) == log
