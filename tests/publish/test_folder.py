import itertools
import os
import signal
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from logitreport.errors import OutputError
from logitreport.publish import disk, manifest
from logitreport.publish import folder as folders
from tests.project import contents

OLD = {"report.html": b"old", "results.json": b'{\n  "format_version": 1}', "tables/a.csv": b"a"}
NEW = {"report.html": b"new", "results.json": b'{\n  "format_version": 1 }', "report.pdf": b"p"}
THEIRS = {"notes.txt": b"mine", "tables/mine.csv": b"also mine"}


def whole(files):
    hashes = {name: manifest.sha256(content) for name, content in files.items()}
    return files | {"manifest.json": manifest.dumps(manifest.new(None, hashes, "A finding."))}


def publish(folder, files):
    with folders.replacing(folder) as draft:
        draft.write(whole(files))


@pytest.fixture
def folder(tmp_path):
    publish(tmp_path / "study", OLD)
    for name, content in THEIRS.items():
        (tmp_path / "study" / name).write_bytes(content)
    return tmp_path / "study"


def test_stale_outputs_go_and_other_files_stay(folder):
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("../elsewhere")
    publish(folder, NEW)
    assert contents(folder) == whole(NEW) | THEIRS
    assert (folder / "empty").is_dir()
    assert (folder / "link").readlink().name == "elsewhere"


def test_a_private_folder_stays_private(folder):
    folder.chmod(0o700)
    publish(folder, NEW)
    assert folder.stat().st_mode & 0o777 == 0o700


def test_private_files_stay_private(folder):
    for name in ("report.html", "manifest.json"):
        (folder / name).chmod(0o600)
    publish(folder, NEW)
    for name in ("report.html", "manifest.json"):
        assert (folder / name).stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give files away")
def test_the_owner_stays(folder):
    for path in (folder, folder / "report.html"):
        os.chown(path, 1234, 5678)
    publish(folder, NEW)
    for path in (folder, folder / "report.html"):
        assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_a_held_lock_is_mentioned_and_then_given_up_on(folder, monkeypatch, caplog):
    monkeypatch.setattr(folders, "_QUIET_SECONDS", 0.01)
    monkeypatch.setattr(folders, "_MOST_SECONDS", 0.06)
    lock = FileLock(folder.with_name(".logitreport") / "study.lock")
    with lock, pytest.raises(OutputError, match="Let it finish or stop it"):
        publish(folder, NEW)
    assert "Waiting for another build" in caplog.text
    assert contents(folder) == whole(OLD) | THEIRS


def test_a_report_that_is_open_in_word_gets_the_advice_to_close_it(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")  # as Windows does

    monkeypatch.setattr(disk, "exchange", lambda *_: False)
    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(OutputError, match="open in Word") as caught:
        publish(folder, NEW)
    assert "room" not in str(caught.value)
    assert contents(folder) == whole(OLD) | THEIRS


def test_a_folder_that_is_a_link_stays_one(folder):
    link = folder.with_name("latest")
    link.symlink_to(folder)
    publish(link, NEW)
    assert link.is_symlink()
    assert contents(folder) == whole(NEW) | THEIRS


def test_someone_elses_file_with_the_name_of_an_output_stops_the_build(folder):
    (folder / "report.pdf").write_bytes(b"printed by hand")
    before = contents(folder)
    with pytest.raises(OutputError, match=r"report\.pdf is in the way"):
        publish(folder, NEW)
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["report.html", "manifest.json"])
def test_a_folder_that_was_never_ours_is_not_overwritten(tmp_path, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_bytes(b"{}")
    with pytest.raises(OutputError, match="did not write it"):
        publish(tmp_path / "site", NEW)
    assert contents(tmp_path / "site") == {name: b"{}"}


@pytest.mark.parametrize("loses_manifest", [False, True])
def test_edits_to_an_output_are_kept_under_another_name(folder, loses_manifest):
    (folder / "report.html").write_bytes(b"an afternoon's edits")
    if loses_manifest:
        (folder / "manifest.json").write_bytes(b"{")
    publish(folder, NEW)
    assert (folder / "report.html").read_bytes() == b"new"
    assert [path.read_bytes() for path in folder.glob("report.edited-*.html")] == [
        b"an afternoon's edits"
    ]


def test_a_file_saved_during_the_swap_is_kept(folder, monkeypatch):
    exchange = disk.exchange

    def save_then_exchange(*paths):
        (folder / "late.txt").write_bytes(b"late")
        return exchange(*paths)

    monkeypatch.setattr(disk, "exchange", save_then_exchange)
    publish(folder, NEW)
    assert contents(folder) == whole(NEW) | THEIRS | {"late.txt": b"late"}


def killed_at_line(moment, work):
    """Do the work in a child, which is killed at that line of ours. False if it finished first."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    lines = itertools.count()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in (folders.__file__, disk.__file__):
            return None
        if event == "line" and next(lines) == moment:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    status = 1
    try:
        sys.settrace(trace)
        work()
        status = 0
    finally:
        os._exit(status)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and an atomic exchange")
@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_kill_at_any_moment_leaves_the_old_report_or_the_new(folder, monkeypatch, can_exchange):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # only for speed: a kill loses no writes
    if not can_exchange:
        monkeypatch.setattr(disk, "exchange", lambda *_: False)
    old, new = whole(OLD) | THEIRS, whole(NEW) | THEIRS
    seen = []
    for moment in itertools.count(0, 2):
        if not killed_at_line(moment, lambda: publish(folder, NEW)):
            break
        # Without the exchange there is an instant with no folder, which the next build mends.
        assert contents(folder) in (old, new) or not (can_exchange or folder.exists())
        seen.append(contents(folder))
        publish(folder, OLD)
        assert contents(folder) == old
        assert os.listdir(folder.with_name(".logitreport")) == ["study.lock"]  # noqa: PTH208
    assert old in seen
    assert new in seen
