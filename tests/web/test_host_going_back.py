"""A host's lost answers, and its backups."""

import os

import pytest
from servers import Host

from shram.storage.backups import backup_folder

pytestmark = pytest.mark.skipif(os.name != "posix", reason="a host needs a POSIX system")


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "data", new_tables=100, megabytes=1) as running:
        yield running


def test_lost_answers_make_one_table_and_lock_nobody_out(host):
    def create(request_id="a" * 32, address="10.0.0.1"):
        body, sender = {"game": "ide4", "request_id": request_id}, {"X-Forwarded-For": address}
        return host.http.post("/api/tables", json=body, headers=sender).json()["gm_token"]

    host.token = old = create()
    assert create(address="10.0.0.2") == old
    assert create("1") == create("1") != create("1", "10.0.0.2")
    host.do("add Boris")
    assert create() != old

    file = host.get("/screen/backup").content
    sent = [host.http.post("/api/tables/upload?request_id=1", content=file) for _ in range(2)]
    assert sent[0].json()["gm_token"] == sent[1].json()["gm_token"]

    lost, new = (host.do("link --gm --revoke")["token"] for _ in range(2))
    tries = [host.get("/api/table", token).status_code for token in (old, lost, new, old, new)]
    assert tries == [200, 401, 200, 401, 200]


def test_play_is_backed_up_and_a_full_folder_is_refused_not_emptied(host):
    host.token = host.new_table("add Boris", *["damage Boris 1"] * 25)
    [backup] = host.get("/screen/backups").json()["backups"]
    assert "25 entries, during play" in backup["text"]
    assert host.post("/screen/backups/restore", backup=backup["backup"]).json()["set_aside"] == 1
    [path] = host.path.rglob("table.shram")
    (backup_folder(path) / "2020-01-01-000000-restore-entry-1.shram").write_bytes(bytes(21 * 2**20))
    refused = host.post("/screen/backups/restore", backup=backup["backup"]).json()
    assert refused["error"]["code"] == "too-large"
    assert len(host.get("/screen/backups").json()["backups"]) == 3
