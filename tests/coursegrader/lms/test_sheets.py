import csv
import io
import os
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.sheets import write_csv
from coursegrader.lms.systems import read_sheet
from coursegrader.lms.titles import Titles
from coursegrader.model.errors import CourseError
from tests.coursegrader.lms.lms_files import CANVAS_GRADEBOOK, MOODLE_WORKSHEET


def saved(folder, text, delimiter=",", encoding="utf-8", title="", ending="\n", case=str):
    rows = list(csv.reader(io.StringIO(text)))
    output = io.StringIO()
    output.write(title and f"{title}{ending}{ending}")
    csv.writer(output, delimiter=delimiter, lineterminator=ending).writerows(
        [map(case, rows[0]), [], *rows[1:], [""] * 9]
    )
    (folder / "sheet.csv").write_bytes(output.getvalue().encode(encoding))
    return folder / "sheet.csv"


def people_in(path):
    lms, sheet = read_sheet(path)
    return lms.people(sheet)


@given(
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    title=st.sampled_from(["", "Grades, spring 2027", "sep=;"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path_factory, **how):
    folder = tmp_path_factory.mktemp("sheet")
    _, canvas = read_sheet(saved(folder, CANVAS_GRADEBOOK, **how))
    assert [row[canvas.column("id")] for row in canvas.body] == ["", "", "101", "102", "103", "104", "105", "107"]
    canvas.save(folder / "copy.csv")
    assert "Synthétique" in (folder / "copy.csv").read_text(how["encoding"])
    found = people_in(saved(folder, MOODLE_WORKSHEET, **how))
    assert [(row.number, row.identity.email[:2], row.submitted[-2:]) for row in found[::3]] == [
        ("11", "o@", "PM"),
        ("14", "n@", ""),
    ]


@pytest.mark.parametrize("workflow", ["", "Unbewertet,"])
@pytest.mark.parametrize("marker", ["", ",", "Synthetic Marker,"])
@pytest.mark.parametrize("dates", ["", ',"Dienstag, 2. März 2027, 18:00",,'])
def test_a_translated_worksheet_is_read_by_position(tmp_path, workflow, marker, dates):
    before = f"Teilnehmer/in11,Synthetic Ø,o@example.org,Abgegeben,{dates}1,{marker}"
    row = f'{before},"100,00",{workflow}Ja,"Montag, 1. März 2027, 17:59",-,'
    width = len(next(csv.reader([row])))
    lms, sheet = read_sheet(saved(tmp_path, ",".join(["Spalte"] * width) + f"\n{row}\n"))
    (person,) = lms.people(sheet)
    assert (person.number, person.identity.name, person.identity.email) == ("11", "Synthetic Ø", "o@example.org")
    assert moodle_time(person.submitted, UTC) == datetime(2027, 3, 1, 17, 59)
    assert person.due == dates.strip(',"')
    (column,) = lms.columns(sheet, Titles("ps3", []), [])
    assert (column.index, column.maximum) == (len(next(csv.reader([before]))) - 1, "100,00")


@pytest.mark.parametrize(
    "text",
    [
        "Monday, 1 February 2027, 11:30 PM",
        "Monday, 1 February 2027, 11:30 p.m.",
        "Monday, 1 February 2027, 11:30\u00a0PM",
        "Monday, February 1, 2027, 11:30\u202fpm",
        "lunes, 1 de febrero de 2027, 11:30 p.\u00a0m.",
        "lundi 1 février 2027, 23:30",
        "dilluns, 1 de febrer 2027, 23:30",
        "maanantai 1. helmikuuta 2027, 23.30",
        "poniedziałek, 1 lutego 2027, 23:30",
        "1 Şubat 2027, Pazartesi, 23:30",
        "2027-02-01 23:30:00",
        "2027-02-01T23:30",
    ],
)
def test_an_evening_is_read_as_an_evening(text):
    assert moodle_time(text, UTC) == datetime(2027, 2, 1, 23, 30)


@pytest.mark.parametrize("text", ["1 February 2027, 11:30 μμ", "2027年2月1日 下午 11:30", "01/02/2027 11:30", "1 Feb"])
def test_a_time_that_is_in_doubt_is_refused(text):
    with pytest.raises(CourseError):
        moodle_time(text, UTC)


def test_a_column_is_guessed_only_when_its_title_says_nothing_else():
    titles = Titles("ps3", ["Problem set 3: Cabs and waits"])
    sure = ["ps3", "PS 3", "PS-03", "PSet 3", "Problem Set #3", "Problem Set 3 - cabs and waits"]
    others = ["Homework 3", "PS3 peer review", "PS3: peer review", "Peer Survey 3", "Problem Set 30", "PS 3.1", "3"]
    assert list(filter(titles.mean, sure + others)) == sure
    assert not Titles("lab11", []).mean("Lab 1.1")


@pytest.mark.parametrize(
    ("text", "encoding", "cause"), [(CANVAS_GRADEBOOK, "utf-16", "UTF-16"), ("a,b", "utf-8", "neither")]
)
def test_any_other_file_is_refused_with_its_cause(tmp_path, text, encoding, cause):
    with pytest.raises(CourseError, match=cause):
        read_sheet(saved(tmp_path, text, encoding=encoding))


def test_names_stay_text_and_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "out.csv", [["=cmd()", "@A1", "+x", "-2.5", "-", 'a,"b"']])
    assert (tmp_path / "out.csv").read_text() == '\'=cmd(),\'@A1,\'+x,-2.5,-,"a,""b"""\n'


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_csv(tmp_path / "pipe", [["a", "b"]])
        assert reader.read() == b"a,b\r\n"
