import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.service import eventually
from tests.support.service_steps import HARMLESS, database_of, rows, until_idle

LOCKS = {"sqlite": "BEGIN IMMEDIATE", "postgres": "LOCK TABLE deliveries"}


def test_every_delivery_of_a_burst_is_acted_on_once(service, shop, database_kind):
    pulls = [shop.open_pull({**HARMLESS, "VERSION": str(number)}, branch=f"work-{number}") for number in range(3)]
    events = [pull.event(action) for pull in pulls for action in ("opened", "edited", "ready_for_review")]

    with ThreadPoolExecutor(3 * len(events)) as senders, database_of(service) as holding_up_the_first:
        holding_up_the_first.exec_driver_sql(LOCKS[database_kind])
        replies = senders.map(service.deliver, 3 * events)
        time.sleep(2)
    list(replies)

    ids = ", ".join(f"'{event.id}'" for event in events)
    eventually(lambda: len(rows(service, f"SELECT 1 FROM deliveries WHERE id IN ({ids}) AND payload IS NULL")) == 9)
    assert [pull.wait_for_check()["status"] for pull in pulls] == ["completed"] * 3
    until_idle(service)
    assert [len(pull.check_runs()) for pull in pulls] == [1] * 3
    assert 'kind="burst"' in httpx.get(f"{service.url}/metrics").text
