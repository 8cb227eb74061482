SETTINGS = ".github/loose-ends.yml"


def test_the_change_is_counted_from_the_merge_base(scene, repo):
    start = repo.tip("main")
    pull = repo.open_pull({"new.py": "x = 1\n"}, title="Add x", body="Because.")
    repo.commit("main", {"later.py": "y = 1\n"})
    pull.push({"new.py": "x = 2\n"})
    with scene.read(pull) as reading:
        change = reading.change
        assert [(file.path, file.added()) for file in change.files] == [("new.py", {1: "x = 2"})]
        assert (change.base, change.head, change.description) == (start, pull.head, "Add x\n\nBecause.")
        assert list(change.repository.paths()) == ["app.py", "new.py"]


def test_a_fork_is_read_from_the_base_repository(scene, repo):
    with scene.read(repo.open_pull({"new.py": "x = 1\n"}, author="stranger", fork=True)) as reading:
        assert reading.change.repository.read("new.py") == "x = 1\n"


def test_settings_come_from_the_tip_of_the_base_branch_over_the_owners(scene, repo):
    scene.github.create_repo("acme/.github", {SETTINGS: "fail_on: low\ncomments: summary\n"})
    pull = repo.open_pull({SETTINGS: "mode: advise\n"})
    repo.commit("main", {SETTINGS: "fail_on: medium\n"})
    with scene.read(pull) as reading:
        settings = reading.config.settings
    assert (settings.mode, settings.fail_on, settings.comments) == ("enforce", "medium", "summary")


def test_an_owners_repository_that_is_closed_to_us_is_no_error(scene, repo):
    scene.github.fail(r"/repos/acme/\.github", status=403)
    with scene.read(repo.open_pull({"new.py": "x = 1\n"})) as reading:
        assert reading.config.gaps == ()


def test_bad_settings_make_the_review_incomplete_and_say_where(scene, repo):
    repo.commit("main", {SETTINGS: "mode: enforce\nfail-on: low\n"})
    with scene.read(repo.open_pull({"new.py": "x = 1\n"})) as reading:
        (gap,) = (gap for gap in reading.review().coverage.gaps if gap.incomplete)
    assert gap.kind == "settings-invalid"
    assert SETTINGS in gap.message and "fail-on" in gap.message


def test_a_deleted_base_branch_still_has_its_settings(scene, repo):
    repo.commit("release", {SETTINGS: "fail_on: low\n"}, parents=[repo.tip("main")])
    pull = repo.open_pull({"new.py": "x = 1\n"}, base="release")
    repo.git("branch", "-D", "release")
    with scene.read(pull) as reading:
        assert reading.config.settings.fail_on == "low"
