from coursegrader.release.hub import take_handout
from tests.classroom import Classroom

START = "notebooks/00_start_here.ipynb"


def test_a_student_gets_new_lessons_and_no_unreleased_set_and_keeps_their_work(tmp_path):
    room, published, own = Classroom(tmp_path / "course"), tmp_path / "published", tmp_path / "own"
    for name in ("edited.txt", "untouched.txt"):
        (room.root / "notebooks" / name).write_text("first")
    room.run("course", "handout", published, "--lessons-only")
    assert not list(published.glob("release/*/*"))
    take_handout(published, own)
    (own / "notebooks/edited.txt").write_text("mine")
    (own / "release/ps3").mkdir()
    (own / "release/ps3/ps3.ipynb").write_text("fetched")
    (own / START).unlink()

    for name in ("edited.txt", "untouched.txt"):
        (room.root / "notebooks" / name).write_text("second")
    room.run("course", "handout", published, "--lessons-only")
    take_handout(published, own)
    assert (own / START).is_file()
    assert (own / "notebooks/untouched.txt").read_text() == "second"
    assert (own / "updates/notebooks/edited.txt").read_text() == "second"

    (own / "handout.json").write_text("damaged")
    take_handout(published, own)
    assert (own / "notebooks/edited.txt").read_text() == "mine"
    assert (own / "release/ps3/ps3.ipynb").read_text() == "fetched"
