import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursegrader.lms.moodle_time import moodle_time
from coursegrader.lms.sheets import participants, read_sheet, write_csv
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


@given(
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    title=st.sampled_from(["", "Grades, spring 2027", "sep=;"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path_factory, **how):
    folder = tmp_path_factory.mktemp("sheet")
    canvas = read_sheet(saved(folder, CANVAS_GRADEBOOK, **how))
    assert [row[canvas.column("id")] for row in canvas.body] == ["", "", "101", "102", "103", "104", "105", "107"]
    canvas.save(folder / "copy.csv")
    assert "Synthétique" in (folder / "copy.csv").read_text(how["encoding"])
    found = participants(read_sheet(saved(folder, MOODLE_WORKSHEET, **how)))
    assert [(row.number, row.email[:2], row.modified[-2:]) for row in found[::3]] == [
        ("11", "o@", "PM"),
        ("14", "n@", "-"),
    ]


def test_a_translated_worksheet_is_read_by_position(tmp_path):
    german = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar\n"
        'Teilnehmer/in11,Synthetic Ø,o@example.org,Abgegeben,1,,"100,00",Ja,"Montag, 1. März 2027, 17:59",-,\n'
    )
    (row,) = participants(read_sheet(saved(tmp_path, german)))
    assert (row.number, row.name, row.most_points) == ("11", "Synthetic Ø", "100,00")
    assert moodle_time(row.modified, UTC) == datetime(2027, 3, 1, 17, 59)


@pytest.mark.parametrize(
    ("text", "encoding", "cause"), [(CANVAS_GRADEBOOK, "utf-16", "UTF-16"), ("a,b", "utf-8", "neither")]
)
def test_any_other_file_is_refused_with_its_cause(tmp_path, text, encoding, cause):
    with pytest.raises(CourseError, match=cause):
        read_sheet(saved(tmp_path, text, encoding=encoding))


def test_names_stay_text_and_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "out.csv", [["=cmd()", "@A1", "+x", "-2.5", "-", 'a,"b"']])
    assert (tmp_path / "out.csv").read_text() == '\'=cmd(),\'@A1,\'+x,-2.5,-,"a,""b"""\n'
