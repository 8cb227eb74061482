"""The built-in packs pass the checks that anyone's pack must, which a review skips for them."""

import jsonschema
import pytest
import yaml

from loose_ends.config import default_config
from loose_ends.config.cache import unpickled
from loose_ends.config.pack_checks import check_pack, fact_kinds
from loose_ends.config.packs import built_in_pack, built_in_vocabulary, precompiled, read_pack
from loose_ends.config.schema import pack_schema
from loose_ends.config.selection import built_in_rules


@pytest.fixture(params=["vocabulary", "default"])
def pack(request):
    return built_in_vocabulary() if request.param == "vocabulary" else built_in_pack(request.param)


def test_facts_and_patterns_are_sound(pack):
    assert pack.entries
    check_pack(pack, fact_kinds(default_config().vocabulary))


def test_each_rule_has_a_title_and_lies_where_its_id_says():
    for rule_id, entry in built_in_rules().items():
        assert entry.document.file == f"rules/packs/default/{rule_id}.yml"
        assert entry.rule.title, rule_id


def test_an_editor_finds_no_fault(pack):
    validator = jsonschema.Draft7Validator(pack_schema())
    documents = ((file, data) for file, text in pack.texts.items() for data in yaml.load_all(text, yaml.CSafeLoader))
    assert [file for file, data in documents if not validator.is_valid(data)] == []
    assert not validator.is_valid({"id": "a/b", "severity": "grave", "action": "Act.", "risk": "Harm."})


def test_what_a_wheel_holds_is_what_the_files_say():
    held = {name: unpickled(data) for name, data in precompiled().items()}
    for name, pack in (("vocabulary", held["vocabulary.pickle"]), ("default", held["packs/default.pickle"])):
        written = read_pack(name, pack.texts)
        assert pack.rules == written.rules
        assert [dict(it.facts) for it in pack.vocabulary] == [it.facts for it in written.vocabulary]
        assert pack.vocabulary
