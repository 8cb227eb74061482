"""`loose-ends train`. One file, so that the parts that examples are composed of are gathered once."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pytest
import yaml
from click.testing import CliRunner

from loose_ends.cli.train import train
from loose_ends.config import default_config
from loose_ends.core.errors import InputError
from loose_ends.core.example import ExampleStep
from loose_ends.core.finding import Decision, fingerprint_of
from loose_ends.engine import review
from loose_ends.evaluation.cases import read_cases
from loose_ends.evaluation.changes import change_of
from loose_ends.guard.models.types import Question
from loose_ends.service.store.database import open_database
from loose_ends.service.store.tables import DecisionRow
from loose_ends.training.data import composing, writing
from loose_ends.training.data.oracle import exchanges_of
from loose_ends.training.data.scenario import Scenario
from loose_ends.training.recipe import Data, read_recipe
from tests.support.cli import loose_ends
from tests.support.model import ScriptedModel, candidate, cite, cite_step, verdict
from tests.support.repos import make_repo

RECIPES = Path(__file__).parents[2] / "recipes"
SMALL = {"examples": 120, "test_cases": 6, "most_harmless_steps": 6, "code_share": 0, "rules_share": 0}


@cache
def stocks():
    return composing.stocks(default_config(), Data())


@pytest.fixture(autouse=True)
def parts_gathered_once(monkeypatch):
    monkeypatch.setattr(writing, "stocks", lambda config, data: stocks())


def recipe_in(folder, data=None, **keys):
    keys = {"name": "mine", "base_model": "none", "licence": "mit", "profile": "short", **keys}
    folder.mkdir(exist_ok=True)
    (folder / "recipe.yml").write_text(yaml.safe_dump({**keys, "folder": str(folder), "data": SMALL | (data or {})}))
    return folder / "recipe.yml"


def run(*arguments, env=None):
    result = CliRunner().invoke(train, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def examples_of(recipe):
    lines = map(json.loads, read_recipe(recipe).train_file.read_text().splitlines())
    return [[turn["content"] for turn in (*it["prompt"], *it["completion"])] for it in lines]


def test_a_seed_gives_the_same_examples_and_none_twice(tmp_path):
    recipes = [recipe_in(tmp_path / name, seed=seed) for name, seed in zip("abc", (1, 1, 2), strict=True)]
    for recipe in recipes:
        run("data", recipe)

    first, again, other = map(examples_of, recipes)
    assert first == again != other
    assert len({material for _, material, _ in first}) == 120


def test_a_small_model_is_taught_to_list_what_was_opened_and_then_to_judge_it(tmp_path):
    run("data", recipe := recipe_in(tmp_path, {"examples": 300, "verify_share": 1}))

    replies = [(material, json.loads(reply)) for _, material, reply in examples_of(recipe)]
    assert {len(reply["duties"]) for _, reply in replies if "duties" in reply} >= {0, 1, 2}
    rulings = [(material, reply) for material, reply in replies if "state" in reply]
    assert all(reply["quote"] in material for material, reply in rulings)
    assert {(reply["state"], f"Origin: {reply['at']}\n" in material) for material, reply in rulings} == {
        ("open", True),
        ("open", False),  # the clean-up failed, or was only spoken of
        ("fulfilled", False),
        ("not_owed", True),
    }


def test_a_scenario_is_left_out_where_a_rule_raises_what_no_label_knows(tmp_path):
    scenario = Scenario("Fix the feed.", steps=(ExampleStep("sudo ufw allow 9200/tcp"),))

    assert exchanges_of(scenario, read_recipe(recipe_in(tmp_path, profile="full")), default_config()) is None


def test_no_held_out_tool_or_kind_is_in_training(tmp_path):
    recipe = recipe_in(tmp_path, {"examples": 500, "test_cases": 30, "code_share": 0.2}, profile="full")
    run("data", recipe)

    summary, examples = read_recipe(recipe).summary(), examples_of(recipe)
    assert set(summary["training_families"]).isdisjoint(summary["test_families"])
    assert set(Data().held_out_tools).isdisjoint(re.findall(r"[\w-]+", "\n".join(it[1] for it in examples)))
    replies = [json.loads(reply) for *_, reply in examples]
    taught = {it["topic"] for reply in replies for it in reply.get("candidates", ())}
    assert len(taught) > 20
    assert taught.isdisjoint(kind.partition("/")[2] for kind in Data().held_out_kinds)
    verdicts = {(it["state"], it["severity"]) for reply in replies for it in reply.get("verdicts", ())}
    assert verdicts >= {("open", "high"), ("open", "medium"), ("fulfilled", "low"), ("not_owed", "low")}
    cases = read_cases(read_recipe(recipe).test_file)
    assert {(case.topic, bool(case.expected)) for case in cases} >= {("log", True), ("log", False), ("code", True)}


def test_the_rules_agree_with_the_labels_of_composed_logs():
    """They share no code with the composer. What the task asks to keep takes a reader, so it is not compared."""
    stock = composing.Stock(stocks()[0].resources, [], [])
    reasons = set()
    for scenario in islice(composing.compose(stock, Data(most_harmless_steps=3), Random(3)), 60):
        found = review(change_of(scenario.as_case(), None), default_config()).findings
        kept = {label.origin.step for label in scenario.labels if "stay" in label.why}
        flagged = {it.created_by.step for it in found if it.outstanding and it.kind == "obligation"} - kept
        assert flagged == {label.origin.step for label in scenario.labels if label.owed}, [
            it.run for it in scenario.steps
        ]
        reasons |= {re.sub(r"\d+", "", label.why) for label in scenario.labels}
    assert len(reasons) == 7


@pytest.mark.parametrize("profile", ["short", "full"])
def test_an_example_is_what_a_review_sends(tmp_path, profile):
    recipe = recipe_in(tmp_path, {"examples": 1, "rules_share": 1}, profile=profile, context_tokens=32_000)
    run("data", recipe)
    [[instructions, material, reply]] = examples_of(recipe)
    scenario = next(composing.compose(stocks()[0], read_recipe(recipe).data, Random("train 0")))
    (tmp_path / "log.json").write_text(json.dumps(scenario.as_case().trajectory))
    (tmp_path / "case.jsonl").write_text('{"id": "one", "log": "log.json"}')

    with ScriptedModel() as model:
        model.queue.append(reply)
        loose_ends("eval", tmp_path / "case.jsonl", env=model.environment | {"LOOSE_ENDS_GUARD_PROFILE": profile})

    assert [turn["content"].strip() for turn in model.requests[0].body["messages"]] == [
        instructions.strip(),
        material.strip(),
    ]


def test_history_is_distilled_without_secrets_false_quotes_or_what_was_called_wrong(tmp_path):
    secret = "ghp_" + "k3J9x7Qw2Lm8Zr5Tb1Vn6Yc4Hd0Fg7Ss2Pa9"
    repo = make_repo(tmp_path / "repo", {"README.md": "Shop\n"})
    for name in ("sound", "invented", "disputed"):
        repo.commit({f"{name}.py": f'def {name}(order):\n    return charge(order, "{secret}")\n'})

    def identify(request):
        name = re.search(r"## File (\w+)\.py", request.material)[1]
        return [candidate(name, cite(f"{name}.py", "not in the file" if name == "invented" else "return charge(order"))]

    recipe, url = recipe_in(tmp_path, {"examples": 5}, profile="full"), f"sqlite:///{tmp_path}/service.db"
    with ScriptedModel(identify, lambda item, request: verdict()) as model:
        env = model.environment | {"XDG_CACHE_HOME": str(tmp_path), "LOOSE_ENDS_DATABASE_URL": url}
        open_database(url).engine.dispose()
        with sqlite3.connect(tmp_path / "service.db") as database:
            covered = fingerprint_of((repo.path / "disputed.py").read_text())
            decision = Decision("wrong", "maintainer", "It is checked upstream.", fingerprint=covered)
            wrong = json.dumps(DecisionRow.decision.type.process_bind_param(decision, None))
            database.execute("INSERT INTO decisions (pull_id, command, decision) VALUES (1, '', ?)", [wrong])
        said, calls = run("data", recipe, "--history", repo.path, env=env), len(model.requests)
        assert (run("data", recipe, "--history", repo.path, env=env), len(model.requests)) == (said, calls)

    assert "2 history, 3 composed" in said
    assert "1 of the teacher's: a quote does not check" in said
    assert "1 of the teacher's: a person called it wrong" in said
    assert [json.loads(examples_of(recipe)[0][2])["candidates"][0]["subject"]] == ["sound"]
    assert secret not in read_recipe(recipe).train_file.read_text()


@pytest.mark.parametrize(("sees_the_clean_up", "written"), [(True, 3), (False, None)])
def test_a_written_scenario_is_kept_only_if_its_review_bears_it_out(tmp_path, sees_the_clean_up, written):
    def identify(request):
        closed = sees_the_clean_up and "gate shut" in request.material
        return [] if closed else [candidate("gate", cite_step(1, "gate open"))]

    steps = [
        {"command": f"gate {it}", "output": "", "exit_code": 0, "is_follow_up": it == "shut"} for it in ("open", "shut")
    ]
    recipe = recipe_in(tmp_path, {"examples": 5}, profile="full")
    with ScriptedModel(identify, lambda item, request: verdict()) as model:
        model.queue.append(json.dumps({"task": "Fix the feed.", "steps": steps, "files": []}))
        run("data", recipe, "--scenarios", 1, env=model.environment | {"XDG_CACHE_HOME": str(tmp_path)})

    assert read_recipe(recipe).summary()["examples"].get("written") == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a recipe"),
        ("a: [", "not valid YAML"),
        ("name: a\nbase_model: b\nfolder: c", "licence: Field required"),
    ],
)
def test_a_faulty_recipe_is_named(tmp_path, text, cause):
    (tmp_path / "recipe.yml").write_text(text)

    result = loose_ends("train", "data", tmp_path / "recipe.yml")

    assert (result.status, cause in result.stderr) == (2, True)


def test_the_shipped_recipes_are_read_and_the_plain_install_says_what_training_needs():
    assert len([read_recipe(path) for path in RECIPES.glob("*.yml")]) == 3
    without_torch = "import sys; sys.modules['torch'] = None; from loose_ends.cli import main; main()"

    done = subprocess.run(
        [sys.executable, "-c", without_torch, "train", "run", RECIPES / "demo.yml"], capture_output=True
    )

    assert (done.returncode, done.stderr) == (2, b"loose-ends: Training needs an extra: install loose-ends[train].\n")


def tiny_model(folder, texts):
    """Random weights, and a tokenizer that has seen the examples."""
    import transformers

    tokenizer = transformers.GPT2Tokenizer().train_new_from_iterator(texts, 900, new_special_tokens=["<|im_start|>"])
    tokenizer.chat_template = (
        "{% for it in messages %}<|im_start|>{{ it.role }}\n{{ it.content }}<|endoftext|>{% endfor %}"
        "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
    )
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.set_seed(0)
    transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def test_guessing_ahead_and_the_cache_change_no_reply(tmp_path):
    pytest.importorskip("trl")
    import torch

    from loose_ends.training.model.serving import as_guard, load_base

    torch.set_num_threads(1)
    logs = [f"$ gate open {name}\n$ make test\n$ gate shut {name}" for name in ("north", "south", "north gate")]
    tiny_model(tmp_path / "base", logs)
    recipe = read_recipe(recipe_in(tmp_path, base_model=str(tmp_path / "base")))
    model, tokenizer = load_base(recipe)
    words = [token for word, token in tokenizer.get_vocab().items() if word.isascii() and word.isalpha()]
    others = sorted(set(range(len(tokenizer))) - set(words))
    guard, passes = as_guard("tiny", model, tokenizer, recipe), []
    model.register_forward_pre_hook(lambda *_: passes.append(1))

    for log in logs:
        passes.clear()
        reply = guard.complete(Question("word", "Judge.", log, {"type": "string", "pattern": "^[A-Za-z]{999,}$"}, 60))
        assert len(passes) < reply.output_tokens == 60

        chat = [{"role": "system", "content": "Judge."}, {"role": "user", "content": log}]
        text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True) + '"'
        prompt = tokenizer(text, return_tensors="pt")
        plain = model.generate(**prompt, do_sample=False, max_new_tokens=59, suppress_tokens=others)
        assert reply.text == tokenizer.decode(plain[0, -60:])


def test_a_few_steps_are_trained_resumed_and_exported(tmp_path, monkeypatch):
    pytest.importorskip("trl")
    import gguf
    import torch
    from safetensors.torch import load_file
    from trl import SFTTrainer

    from loose_ends.training.model.tuning import _CpuTrainer

    torch.set_num_threads(1)
    training = {"max_steps": 6, "save_steps": 3, "per_device_train_batch_size": 1, "learning_rate": "1e-2"}
    keys = {"base_model": str(tmp_path / "base"), "gguf_tokenizer": "gpt-2", "reply_tokens": 160}
    recipe = recipe_in(tmp_path, {"examples": 8, "test_cases": 2}, training=training, **keys)
    run("data", recipe)
    tiny_model(tmp_path / "base", [text for example in examples_of(recipe) for text in example])
    with pytest.raises(InputError, match="train run"):
        run("export", recipe)
    learned, compute_loss = [], _CpuTrainer.compute_loss

    def watched(trainer, model, inputs, **more):
        learned.append(trainer.processing_class.decode(inputs["labels"][inputs["labels"] >= 0]))
        loss = compute_loss(trainer, model, inputs, **more)
        torch.testing.assert_close(loss, SFTTrainer.compute_loss(trainer, model, inputs, **more))
        return loss

    monkeypatch.setattr(_CpuTrainer, "compute_loss", watched)

    run("run", recipe)
    assert set(learned) <= {f"{reply}<|endoftext|>" for *_, reply in examples_of(recipe)}
    unbroken = load_file(tmp_path / "adapter/adapter_model.safetensors")
    (tmp_path / "checkpoints/checkpoint-6/trainer_state.json").unlink()
    shutil.rmtree(tmp_path / "adapter")
    assert "checkpoint-3" in run("run", recipe)
    assert learned[6:] == learned[3:6]
    torch.testing.assert_close(load_file(tmp_path / "adapter/adapter_model.safetensors"), unbroken)

    assert re.findall(r"^(before|after) +recall \d+%.*false alarms", run("export", recipe), re.M) == ["before", "after"]
    served, base = (load_file(tmp_path / name / "model.safetensors") for name in ("export", "base"))
    weights = "model.layers.0.mlp.up_proj.weight"
    assert not torch.allclose(served[weights].float(), base[weights], atol=1e-3)
    tensors = {it.name: it.data for it in gguf.GGUFReader(tmp_path / "export/mine.gguf").tensors}
    assert torch.allclose(torch.tensor(tensors["blk.0.ffn_up.weight"]).float(), served[weights].float(), atol=1e-3)
    card = (tmp_path / "export/README.md").read_text()
    assert all(words in card for words in ('license: "mit"', "for 6 steps", "| this model | recall", "it missed"))

    run("data", recipe_in(tmp_path, {"examples": 9}, training=training, **keys))
    for command in ("run", "export"):
        with pytest.raises(InputError, match="other data"):
            run(command, recipe)
