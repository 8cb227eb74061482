"""The monthly budgets in money."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
import sqlalchemy as sa

from loose_ends.guard.models.types import Amount, ModelError
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.store.columns import now
from loose_ends.service.store.database import open_database
from loose_ends.service.store.guard_use import MonthlyBudget
from loose_ends.service.store.tables import RepositoryRow, SpendingRow
from tests.support.model import ScriptedModel
from tests.support.service import Service
from tests.support.service_databases import new_database
from tests.support.service_steps import HARMLESS, database_of, opened


@pytest.fixture(scope="module")
def service(github, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("budgeted")
    prices = {"guard_input_price": 3, "guard_output_price": 15}
    caps = {"guard_month_usd": 777, "guard_repository_month_usd": 555}
    with ScriptedModel() as model, new_database(database_kind, folder) as url:
        guard = {"guard_model": "scripted", "guard_url": model.url, "guard_delay_seconds": 0}
        with Service(github, folder, database_url=url, **guard, **prices, **caps) as service:
            yield service


def set_last_cost(service, usd):
    with database_of(service) as database:
        database.exec_driver_sql(f"UPDATE spending SET cost_usd = {usd} WHERE id = (SELECT max(id) FROM spending)")


def check(service, shop, number):
    run = opened(service, shop, {"count.py": f"COUNT = {number}\n"}).wait_for_check()
    return run["conclusion"], run["output"]["summary"].replace("\\", "")


@pytest.fixture
def budget(service, new_shop):
    """Opens a budget of $5 on connections of its own, as another process would."""
    opened(service, new_shop(installation_id=92), HARMLESS)
    with database_of(service) as connection:
        url = connection.engine.url.render_as_string(hide_password=False)
        connection.execute(sa.delete(SpendingRow))
        repository = connection.scalar(sa.select(sa.func.max(RepositoryRow.id)))
    databases = [open_database(url) for _ in range(4)]
    yield lambda number: MonthlyBudget(databases[number % 4], 92, repository, ServiceSettings(guard_month_usd=5))
    for database in databases:
        database.engine.dispose()


def test_the_check_warns_then_blocks_and_gives_no_amount_but_its_own(service, new_shop):
    shop, sibling = new_shop(installation_id=91), new_shop(installation_id=91)
    conclusion, summary = check(service, shop, 1)
    cost = json.loads(service.run("stats", "--format", "json").stdout)["repositories"][shop.full_name]["cost_usd"]
    assert (conclusion, "80%" in summary) == ("success", False)
    assert cost > 0
    assert f"${cost:.4f}".rstrip("0") in summary

    set_last_cost(service, 444)
    conclusion, summary = check(service, shop, 2)
    assert conclusion == "success"
    assert "80% or more of this repository's monthly budget" in summary
    assert summary.count("$") == 1

    set_last_cost(service, 111)
    conclusion, summary = check(service, shop, 3)
    assert conclusion == "action_required"
    assert "raise LOOSE_ENDS_GUARD_REPOSITORY_MONTH_USD" in summary
    assert summary.count("$") == 1

    assert check(service, sibling, 4)[0] == "success"
    set_last_cost(service, 222)
    assert "raise LOOSE_ENDS_GUARD_MONTH_USD" in check(service, sibling, 5)[1]
    assert check(service, new_shop(), 6)[0] == "success"


def test_reviews_side_by_side_pass_a_budget_by_one_reply_at_most(budget):
    def call(number):
        with suppress(ModelError):
            reservation = budget(number).reserve(Amount(100, 0.1), Amount(1000, 1))
            time.sleep(0.05)
            budget(number).settle(reservation, Amount(1100, 1.1))

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(call, range(20)))

    assert budget(0).remaining().usd == pytest.approx(-0.5)


def test_what_a_dead_process_held_lapses_and_last_month_does_not_count(budget):
    month = budget(0)
    month.settle(month.reserve(Amount(1, 1), Amount(1, 1)), Amount(1, 4))
    with month.database.writing.begin() as session:
        session.execute(sa.update(SpendingRow).values(spent_at=now() - timedelta(days=32)))
    assert month.remaining().usd == 5

    month.reserve(Amount(1, 1), Amount(1, 100))
    impatient = ServiceSettings(guard_month_usd=5, review_seconds=1)
    MonthlyBudget(month.database, 92, month.repository_id, impatient).reserve(Amount(1, 1), Amount(1, 1))

    assert month.remaining().usd == 3


def test_a_budget_without_a_price_stops_the_start_and_fails_the_checkup(github, database_url, tmp_path):
    with ScriptedModel() as model:
        settings = {"guard_model": "scripted", "guard_url": model.url, "guard_month_usd": 5}
        unstarted = Service(github, tmp_path, database_url=database_url, **settings)
        worker, doctor = unstarted.run("worker"), unstarted.run("doctor")

    assert (worker.returncode, doctor.returncode) == (2, 1)
    assert "price of scripted is unknown" in worker.stderr
    assert "FAIL  budget" in doctor.stdout
