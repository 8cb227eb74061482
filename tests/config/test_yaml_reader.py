"""Settings files as people have them, and as an attacker would write them."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from loose_ends.config import SettingsError, load_config
from loose_ends.config.yaml_text import read_documents
from loose_ends.core.settings import Settings


def settings(text):
    return load_config(lambda repo, ref, path: {}, settings_text=text).settings


@pytest.mark.parametrize("text", ["", "\n", "# nothing yet\n", "---\n", "\ufeff", "{}", "---\n...\n"])
def test_an_empty_file_gives_the_defaults(text):
    assert settings(text) == Settings()


@pytest.mark.parametrize(
    "text",
    [
        "guard: off\nrequire_log: true\n",
        "\ufeffguard: off\r\nrequire_log: true\r\n",
        "guard: 'off'\nrequire_log: yes",
        "guard: false\nrequire_log: True",
        '{"guard": "off", "require_log": true}',
    ],
)
def test_spellings_agree(text):
    assert settings(text) == Settings(guard="off", require_log=True)


def test_a_lone_item_stands_for_a_list():
    assert settings("ignore: vendor/**").ignore == ("vendor/**",)


def test_aliases_and_merges_work():
    (document,) = read_documents("a: &x {b: c, d: e}\nf: {<<: *x, d: g}\nh: *x", "f.yml")
    assert document.data == {"a": {"b": "c", "d": "e"}, "f": {"b": "c", "d": "g"}, "h": {"b": "c", "d": "e"}}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
LONG_LAUGHS = f"a: &a {'x' * 500_000}\nb: [{'*a, ' * 1000}]"
ALIAS_TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 5000))
FAULTS = {
    "unknown key": ("mode: advise\nfail-on: low", ":2: unknown key `fail-on`. Did you mean `fail_on`?"),
    "nested key": (
        "waivers:\n  role: admin\n  allow_autor: no",
        ":3: unknown key `allow_autor`.",
    ),
    "unknown value": ("\nmode: enforced", ":2: `mode` has the unknown value `enforced`. Did you mean `enforce`?"),
    "far value": ("mode: zzz", "Choose from: enforce, advise, shadow."),
    "not a boolean": ("require_log: maybe", "`require_log` must be true or false, not `maybe`."),
    "no value": ("mode:", "`mode` must be one of enforce, advise, shadow, not empty."),
    "missing key": ("given:\n  - rule: guard/other", ":2: `reason` is missing."),
    "internal key": ("given: [{rule: guard/other, reason: r, from_owner: true}]", "unknown key `from_owner`"),
    "a list": ("- mode: advise", ":1: the file must be `key: value` pairs, not a list."),
    "twice": ("mode: advise\n\nmode: shadow", ":3: `mode` is set twice; the first is on line 1."),
    "tab": ("waivers:\n\trole: admin", "Indent with spaces"),
    "unclosed": ("ignore: [a\nmode: advise\n", "not valid YAML"),
    "bare star": ("ignore:\n  - *.js", ":2: not valid YAML"),
    "tag": ("mode: !!python/object/apply:os.getcwd []", "tags are not allowed"),
    "nul": ("mode: advise\n\0", ":2: this is not text"),
    "own alias": ("a: &a [*a]", "none is defined"),
    "laughs": (LAUGHS, "aliases expanded"),
    "long laughs": (LONG_LAUGHS, "aliases expanded"),
    "alias tower": (ALIAS_TOWER, "nested deeper"),
    "deep list": ("a: " + "[" * 400_000, " nest"),
    "deep block": ("- " * 400_000, "nested deeper"),
    "large": ("#" * 1_100_000, "limit of 1 MB"),
}


@pytest.mark.parametrize(("text", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_its_place_and_cause(text, message):
    with pytest.raises(SettingsError) as raised:
        settings(text)
    assert str(raised.value).startswith(".github/loose-ends.yml:")
    assert message in str(raised.value)


DATA = st.recursive(st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text("abc:# "), inner), max_leaves=12)


@given(DATA)
def test_it_reads_what_yaml_writes(data):
    assert read_documents(yaml.safe_dump({"key": data}), "f.yml")[0].data == {"key": data}


@given(st.lists(st.sampled_from([*"[]{}:-,&*!?|>'\"\n\t %", "mode", "rules", "given", "off", "<<", "---", "\ud800"])))
def test_any_text_gives_settings_or_a_located_error(pieces):
    try:
        assert isinstance(settings("".join(pieces)), Settings)
    except SettingsError as error:
        assert error.line
