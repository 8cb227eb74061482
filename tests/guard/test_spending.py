"""What a review costs, the caps on it, and the progress shown while it is awaited."""

import json
import os
import pty
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from loose_ends.core.money import dollars
from loose_ends.guard import guard_from_environment
from loose_ends.guard.models.spending import Meter
from loose_ends.guard.models.types import Guard, ModelError, Price, Reply

PRICES = {"input_price": "3", "output_price": "15"}
DIFF = "--- /dev/null\n+++ b/total.py\n@@ -0,0 +1,2 @@\n+def total(prices):\n+    return sum(prices)\n"


@pytest.fixture
def review(model, tmp_path):
    (tmp_path / "change.diff").write_text(DIFF)

    def run(format="json", stderr=subprocess.PIPE, **settings):
        variables = {f"LOOSE_ENDS_GUARD_{name.upper()}": str(value) for name, value in settings.items()}
        cache = str(tmp_path / str(time.monotonic_ns()))
        return subprocess.run(
            [sys.executable, "-m", "loose_ends", "review", "--diff", "change.diff", "--format", format],
            env={**os.environ, **variables, "XDG_CACHE_HOME": cache, "TERM": "xterm"},
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            check=False,
        )

    return run


def use_in(result):
    return json.loads(result.stdout)["coverage"]["guard"]


def meter(**fields):
    return Meter(Guard("any", "openai", "", lambda question: Reply(""), 128_000, **fields))


def test_a_report_gives_its_cost_and_warns_near_the_cap_without_failing(review):
    use = use_in(review(**PRICES, review_usd=10))
    cost = use["cost_usd"]
    assert cost == pytest.approx((use["input_tokens"] * 3 + use["output_tokens"] * 15) / 1e6)
    assert use["warnings"] == []

    # The prompt is free here, so that the cap can lie just above the whole cost.
    cost = use["output_tokens"] / 1000
    near = review("markdown", input_price=0, output_price=1000, review_usd=cost / 0.9)

    assert near.returncode == 0
    assert "80% or more" in near.stdout
    assert dollars(cost) in near.stdout


def test_an_unknown_price_is_null_and_not_nothing(review):
    assert use_in(review())["cost_usd"] is None


@pytest.mark.parametrize("cap", [{"review_usd": 0.0001, **PRICES}, {"review_tokens": 100}])
def test_a_cap_that_is_hit_is_named_and_the_review_is_incomplete(review, model, cap):
    result = review("text", **cap)

    assert result.returncode == 3
    assert f"LOOSE_ENDS_GUARD_{next(iter(cap)).upper()}" in result.stdout
    assert not model.requests


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"review_usd": 1}, "price of scripted is unknown"),
        ({"input_price": 1}, "Set both"),
        ({"review_usd": "nan", **PRICES}, "REVIEW_USD cannot be used"),
        ({"review_usd": "$5", **PRICES}, "REVIEW_USD cannot be used"),
    ],
)
def test_a_cap_that_could_not_be_kept_is_refused(review, model, settings, said):
    result = review(**settings)

    assert (result.returncode, model.requests) == (2, [])
    assert said in result.stderr


@pytest.mark.parametrize(("price", "cost"), [(None, 0.5), (Price(1, 2, given=False), 0.5), (Price(1, 2), 0.003)])
def test_the_operators_price_goes_before_the_replys_and_that_before_the_list(price, cost):
    metered = meter(price=price)
    metered.start(900, 1000)
    metered.finish(900, Reply("", 1000, 1000, cost_usd=0.5))

    assert metered.use.cost_usd == cost


def test_calls_side_by_side_pass_a_cap_by_one_reply_at_most():
    metered = meter(price=Price(1000, 1000), review_usd=5)

    def call(_):
        with suppress(ModelError):
            metered.start(100, 1000)
            time.sleep(0.02)
            metered.finish(100, Reply("", 100, 1000))

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(call, range(20)))

    assert (metered.use.calls, metered.use.cost_usd) == (5, 5.5)


def test_a_call_waits_for_room_that_is_only_held():
    metered = meter(review_tokens=1000)
    metered.start(100, 16_000)
    second = threading.Thread(target=metered.start, args=(100, 16_000), daemon=True)
    second.start()
    second.join(0.05)
    assert metered.use.calls == 1

    metered.finish(100, None)
    second.join(10)

    assert metered.use.calls == 2


def test_progress_shows_on_a_terminal_and_nowhere_else(review):
    ours, theirs = pty.openpty()
    shown = []

    def watch():
        with suppress(OSError):  # how a terminal says that the other end has closed
            while chunk := os.read(ours, 4096):
                shown.append(chunk)

    watcher = threading.Thread(target=watch)
    watcher.start()
    on_terminal = review(stderr=theirs)
    os.close(theirs)
    watcher.join()
    os.close(ours)
    piped = review()

    assert b"Asking scripted" in b"".join(shown)
    assert (piped.stdout, piped.stderr) == (on_terminal.stdout, "")


@pytest.mark.parametrize(
    ("usd", "text"),
    [(0, "$0.00"), (0.00001, "under $0.0001"), (0.0123, "$0.0123"), (0.5, "$0.50"), (1234, "$1,234.00")],
)
def test_money_is_written_so_that_a_small_sum_does_not_look_free(usd, text):
    assert dollars(usd) == text


def test_a_known_model_has_its_list_price_and_needs_none_given(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    monkeypatch.setenv("LOOSE_ENDS_GUARD_REVIEW_USD", "1")

    assert guard_from_environment("anthropic:claude-haiku-4-5").price == Price(1, 5, given=False)
