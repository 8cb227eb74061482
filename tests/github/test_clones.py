import base64
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from loose_ends.github.api.errors import Unavailable
from loose_ends.github.api.replies import Repo


def packs(scene):
    return {path: path.stat().st_size for path in scene.clones.root.glob("*.git/objects/pack/*.pack")}


def head_of(scene, pull, path):
    with scene.read(pull) as reading:
        return reading.change.repository.read(path)


def test_the_token_is_neither_stored_nor_an_argument(scene, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert head_of(scene, repo.open_pull({"a.py": "x = 1\n"}), "a.py") == "x = 1\n"
    token = scene.client.token()
    paths = [tmp_path / "trace", *scene.clones.root.rglob("*")]
    written = b"".join(path.read_bytes() for path in paths if path.is_file())
    assert b" fetch " in written
    assert token.encode() not in written
    assert base64.b64encode(f"x-access-token:{token}".encode()) not in written


def test_a_second_push_fetches_only_the_difference(scene, repo):
    repo.commit("main", {"big.bin": random.Random(1).randbytes(200_000)})
    pull = repo.open_pull({"a.py": "x = 1\n"})
    head_of(scene, pull, "a.py")
    first = sum(packs(scene).values())
    pull.push({"a.py": "x = 2\n"})
    assert head_of(scene, pull, "a.py") == "x = 2\n"
    assert 200_000 < first < sum(packs(scene).values()) < 205_000


def test_reviews_of_one_repository_share_the_cache_at_once(scene, repo):
    pulls = [repo.open_pull({"a.py": f"x = {n}\n"}, branch=f"b{n}") for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pull: head_of(scene, pull, "a.py"), pulls)) == [f"x = {n}\n" for n in range(4)]


def test_the_cache_is_bounded_but_spares_what_is_being_read(scene, repo):
    scene.clones = replace(scene.clones, max_bytes=1)
    other = scene.github.create_repo("acme/site", {"b.py": ""}).open_pull({"b.py": "y = 1\n"})
    with scene.read(repo.open_pull({"a.py": "x = 1\n"})) as reading:
        head_of(scene, other, "b.py")
        assert len(list(scene.clones.root.glob("*.git"))) == 1
        assert reading.change.repository.read("app.py") == "print('shop')\n"
    assert packs(scene) == {}


def test_a_lock_left_by_a_killed_fetch_is_cleared(scene, repo):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    head_of(scene, pull, "a.py")
    (next(scene.clones.root.glob("*.git")) / "shallow.lock").touch()
    pull.push({"a.py": "x = 2\n"})
    assert head_of(scene, pull, "a.py") == "x = 2\n"


def test_a_failed_fetch_can_be_tried_again(scene, repo):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    scene.github.fail("info/refs")
    with pytest.raises(Unavailable, match="acme/shop could not be fetched"):
        head_of(scene, pull, "a.py")
    assert head_of(scene, pull, "a.py") == "x = 1\n"


def test_a_missing_ref_is_an_answer(scene, repo):
    with scene.clones.open(scene.client, Repo(**repo.payload())) as clone:
        assert clone.fetch_ref("main") == clone.fetch_ref(repo.tip("main")) == repo.tip("main")
        assert [clone.fetch_ref(ref) for ref in ("v9", "1" * 40, "a..b")] == [None] * 3


def overwrite(path, data):
    path.chmod(0o600)
    path.write_bytes(data)


def rot(pack):
    data = pack.read_bytes()
    overwrite(pack, data[:12] + bytes(byte ^ 0x55 for byte in data[12:-20]) + data[-20:])


DAMAGE = {
    "a pack cut short": ("objects/pack/*.pack", lambda path: overwrite(path, path.read_bytes()[:40])),
    "a pack overwritten": ("objects/pack/*.pack", rot),
    "a pack deleted": ("objects/pack/*.pack", Path.unlink),
    "an index emptied": ("objects/pack/*.idx", lambda path: overwrite(path, b"")),
    "a ref emptied": ("refs/held/*", lambda path: overwrite(path, b"")),
    **{name: (name, lambda path: overwrite(path, b"\0[junk")) for name in ("HEAD", "config", "shallow")},
}


@pytest.mark.parametrize(("pattern", "spoil"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_clone_is_fetched_afresh(scene, repo, pattern, spoil):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    head_of(scene, pull, "a.py")

    spoil(next(scene.clones.root.glob(f"*.git/{pattern}")))

    assert head_of(scene, pull, "a.py") == "x = 1\n"
    pull.push({"a.py": "x = 2\n"})
    assert head_of(scene, pull, "a.py") == "x = 2\n"


def test_damage_that_shows_only_in_reading_is_worth_another_attempt(scene, repo):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    with pytest.raises(Unavailable, match="was damaged"), scene.read(pull) as reading:
        for pack in packs(scene):
            rot(pack)
        reading.change.repository.search(["shop"], limit=1)

    assert head_of(scene, pull, "a.py") == "x = 1\n"


def test_a_sound_clone_outlives_a_failing_server_and_the_loss_of_its_side_files(scene, repo):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    head_of(scene, pull, "a.py")
    before = packs(scene)
    pull.push({"a.py": "x = 2\n"})
    scene.github.fail("git-upload-pack")
    with pytest.raises(Unavailable):
        head_of(scene, pull, "a.py")
    for path in scene.clones.root.iterdir():
        if path.is_file():
            path.unlink()

    head_of(scene, scene.github.create_repo("acme/site", {"b.py": ""}).open_pull({"b.py": "y = 1\n"}), "b.py")

    assert head_of(scene, pull, "a.py") == "x = 2\n"
    assert before.keys() < packs(scene).keys()
