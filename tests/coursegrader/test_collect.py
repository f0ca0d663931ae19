"""Collecting from an exchange. This account plays a student, and another collects."""

import logging
import os
import sys
from datetime import UTC, datetime, timedelta

import pytest

from coursegrader.gradebook import inbound
from coursegrader.gradebook.deadlines import extend, set_deadline
from coursegrader.gradebook.opening import open_course
from coursegrader.gradebook.plugins.collect import CheckedCollect
from coursegrader.model.stamps import time_in, write_time
from tests.classroom import Classroom

pwd = pytest.importorskip("pwd")
ME = pwd.getpwuid(os.getuid()).pw_name
LONG_AGO = datetime(2001, 2, 3, 4, 5, 6)
DAY = timedelta(days=1)


def now():
    return datetime.now(UTC).replace(tzinfo=None)


class Exchange:
    def __init__(self, root):
        self.course = open_course(Classroom(root).root)
        self.course.folders.assignment_id = "ps3"
        self.inbox = root / "exchange/inference/inbound"
        self.inbox.mkdir(parents=True)

    def submit(self, work, student=ME, time=None, ending="+Ab-_Ab-_Ab-_"):
        stamp = f"{time or now():%Y-%m-%d %H:%M:%S.%f} UTC"
        folder = self.inbox / f"{student}+ps3+{stamp}{ending}"
        folder.mkdir()
        (folder / "ps3.ipynb").write_text(work)
        (folder / "timestamp.txt").write_text(stamp)
        (folder / "submission_secret.txt").write_text(work.encode().hex())
        return folder

    def collect(self, **options):
        """Returns each student's collected work."""
        log = logging.getLogger("collect")
        CheckedCollect(self.course.folders, config=self.course.config, log=log, **{"update": True} | options).start()
        return {path.parts[-3]: path.read_text() for path in self.course.root.glob("submitted/*/ps3/ps3.ipynb")}

    def collected(self, student=ME):
        return self.course.folder("submitted", "ps3", student)


@pytest.fixture
def own_exchange(tmp_path):
    return Exchange(tmp_path / "course")


@pytest.fixture
def exchange(own_exchange, monkeypatch):
    monkeypatch.setattr(inbound.Inbound, "is_staffs", False)
    return own_exchange


def test_an_impostor_neither_displaces_nor_hides_the_real_work(exchange, monkeypatch, caplog):
    exchange.submit("real", time=now() - DAY)
    forged = exchange.submit("forged", time=now() + DAY)
    monkeypatch.setattr(inbound.Inbound, "owner_name", property(lambda it: "other" if it.path == forged else ME))
    assert exchange.collect() == {ME: "real"}
    assert "it belongs to other" in caplog.text


def test_work_in_anothers_name_is_refused_unless_ids_are_not_accounts(exchange, caplog):
    exchange.submit("forged", student="synthetic")
    assert exchange.collect() == {}
    assert f"it belongs to {ME}" in caplog.text
    assert exchange.collect(check_owner=False) == {"synthetic": "forged"}


def test_whoever_collects_may_hand_in_for_anyone_at_any_time(own_exchange):
    own_exchange.submit("earlier", student="syn+thetic", time=LONG_AGO - DAY)
    own_exchange.submit("work", student="syn+thetic", time=LONG_AGO, ending="")
    assert own_exchange.collect() == {"syn+thetic": "work"}
    assert time_in(own_exchange.collected("syn+thetic")) == LONG_AGO


@pytest.mark.parametrize("claimed", [LONG_AGO, datetime(2999, 1, 1)])
def test_a_false_time_gives_way_to_the_systems(exchange, claimed, caplog):
    folder = exchange.submit("work", time=claimed)
    for path in (*folder.iterdir(), folder):
        os.utime(path, (0, 0))
    exchange.collect()
    assert abs(time_in(exchange.collected()) - now()) < DAY
    assert "which counts" in caplog.text


def test_an_honest_time_stands_whatever_timestamp_txt_says(exchange, monkeypatch):
    monkeypatch.setattr(inbound, "GRACE", DAY)
    sent = now()
    (exchange.submit("work", time=sent) / "timestamp.txt").write_text(f"{LONG_AGO} UTC")
    exchange.collect()
    assert time_in(exchange.collected()) == sent


def test_editing_a_file_in_place_moves_the_time(exchange, monkeypatch):
    edited = (exchange.submit("work", time=LONG_AGO) / "ps3.ipynb").stat()
    monkeypatch.setattr(inbound, "_changed", lambda status: LONG_AGO + 3 * DAY * os.path.samestat(status, edited))
    exchange.collect()
    assert time_in(exchange.collected()) == LONG_AGO + 3 * DAY


def test_corrections_stand_until_there_is_a_new_submission(exchange):
    exchange.submit("first", time=now() - DAY)
    exchange.collect()
    write_time(exchange.collected(), LONG_AGO)
    (exchange.collected() / "ps3.ipynb").write_text("mended")
    assert exchange.collect() == {ME: "mended"}
    assert time_in(exchange.collected()) == LONG_AGO
    exchange.submit("second")
    assert exchange.collect(update=False) == {ME: "mended"}
    assert exchange.collect() == {ME: "second"}


def test_before_duedate_takes_the_last_within_the_students_own_deadline(own_exchange):
    set_deadline(own_exchange.course, "ps3", LONG_AGO)
    extend(own_exchange.course, "ps3", ["extended"], 2)
    for student in ("plain", "extended"):
        for days in (-1, 1, 3):
            own_exchange.submit(f"day {days}", student, LONG_AGO + days * DAY)
    own_exchange.submit("day 1", "late", LONG_AGO + DAY)
    assert own_exchange.collect(before_duedate=True) == {"plain": "day -1", "extended": "day 1", "late": "day 1"}


def test_malformed_folders_stop_nobody(own_exchange, caplog):
    exchange, inbox = own_exchange, own_exchange.inbox
    exchange.submit("real", time=LONG_AGO)
    (exchange.submit("unfinished") / "timestamp.txt").unlink()
    exchange.submit("deep").joinpath(*"d" * 60).mkdir(parents=True)
    with (exchange.submit("huge") / "huge").open("wb") as huge:
        huge.truncate(10**11)
    (inbox / f"{ME}+ps3+2999-01-01+file").touch()
    (inbox / f"{ME}+ps3+2999-01-01+link").symlink_to(exchange.course.root / "source/ps3")
    for name in ("junk", "+ps3+", "..+ps3+2001-01-01", f"{ME}+ps3+never", f"{ME}+ps3+9999999999999999999-01-01+x+y"):
        (inbox / name).mkdir()
    odd = exchange.submit("odd", student="odd")
    (odd / "submission_secret.txt").write_bytes(b"\xff")
    (odd / "solution.ipynb").symlink_to(exchange.course.root / "source/ps3/ps3.ipynb")
    (odd / "source").symlink_to(exchange.course.root / "source")
    os.mkfifo(odd / "pipe")

    assert exchange.collect() == {ME: "real", "odd": "odd"}
    assert sorted(os.listdir(exchange.collected("odd"))) == ["ps3.ipynb", "submission_secret.txt", "timestamp.txt"]
    assert (exchange.collected("odd") / "submission_secret.txt").read_text().isalnum()
    for reason in ("did not finish", "50 deep", "over 100 MB", "not a folder", "left out links"):
        assert reason in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_made_text(exchange):
    (exchange.submit("work") / os.fsdecode(b"\xe9t\xe9.ipynb")).write_text("more work")
    exchange.collect()
    assert (exchange.collected() / "\ufffdt\ufffd.ipynb").read_text() == "more work"
