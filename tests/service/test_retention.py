from examples import story
from loose_ends.service.store.tables import Row
from tests.support.github import Event
from tests.support.service import Service, eventually
from tests.support.service_steps import HARMLESS, database_of, finding_id, opened, pushed, rows, until_idle

NOT_AN_INSTALLATIONS = {"app", "bookmarks", "workers", "deliveries"}


def count(service, table):
    return rows(service, f"SELECT count(*) FROM {table}")[0][0]


def test_logs_expire_and_uninstalling_deletes_the_rest(github, new_shop, database_url, tmp_path):
    leaving, staying = new_shop(installation_id=90), new_shop(owner="rival", installation_id=91)
    with Service(github, tmp_path, database_url=database_url) as service:
        pull = opened(service, leaving, story.ADD_LOG)
        opened(service, staying, story.ADD_LOG)
        with database_of(service) as database:
            database.exec_driver_sql("UPDATE logs SET stored_at = '2020-01-01 00:00:00' WHERE pull_id = 1")
        service.kill()
        service.start()
        eventually(lambda: count(service, "logs") == 1)
        assert pushed(service, pull, {**HARMLESS, **dict.fromkeys(story.ADD_LOG)})["conclusion"] == "failure"

        service.deliver(pull.comment("maintainer", f"/loose-ends defer {finding_id(pull)} later"))
        until_idle(service)
        service.deliver(Event("installation", {"action": "deleted", "installation": {"id": 90}}))
        until_idle(service)
        assert rows(service, "SELECT github_id FROM repositories") == [(staying.id,)]
        assert [count(service, table) for table in ("pulls", "entries", "logs", "decisions")] == [1, 1, 1, 0]
        assert [folder.name for folder in tmp_path.glob("cache/loose-ends/installations/*/*")] == ["91"]

        removed = {"action": "removed", "installation": {"id": 91}, "repositories_removed": [{"id": staying.id}]}
        service.deliver(Event("installation_repositories", removed))
        until_idle(service)
        assert [count(service, table) for table in ("entries", "logs")] == [1, 0]

        def a_month_later():
            with database_of(service) as database:
                database.exec_driver_sql("UPDATE repositories SET removed_at = '2020-01-01 00:00:00'")
            service.kill()
            service.start()
            eventually(lambda: not rows(service, "SELECT 1 FROM repositories WHERE removed_at IS NOT NULL"))

        a_month_later()
        assert count(service, "entries") == 1, "GitHub says that the App has it again"
        del github.repos[staying.full_name]
        a_month_later()
        assert {count(service, table) for table in set(Row.metadata.tables) - NOT_AN_INSTALLATIONS} == {0}
        assert rows(service, "SELECT payload FROM deliveries WHERE payload IS NOT NULL") == []
