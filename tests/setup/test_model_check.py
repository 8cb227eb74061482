"""`doctor` tries the model on examples."""

from click.testing import CliRunner

from loose_ends.cli.doctor import doctor
from tests.support.model import ScriptedModel
from tests.support.sound_model import sound_model


def tried(model):
    with model:
        result = CliRunner().invoke(doctor, ["--guard", "openai:scripted"], env=model.environment)
    return result.exit_code, " ".join(result.output.split())


def test_a_model_that_finds_nothing_fails_and_what_it_missed_is_named():
    status, said = tried(ScriptedModel())

    assert status == 1
    assert "found 0 of 4" in said
    assert "It missed: a token that never expires;" in said


def test_one_miss_is_only_a_note():
    status, said = tried(sound_model(blind_to="influx"))

    assert (status, said[:4]) == (0, "note")
    assert said.endswith("It missed: a copy of patient data left behind.")


def test_a_false_alarm_is_named():
    status, said = tried(sound_model(blind_to="delete-rule"))

    assert status == 0
    assert said.endswith("It wrongly flagged: a port that was closed again.")
