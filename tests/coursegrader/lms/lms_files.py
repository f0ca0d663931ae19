"""Downloads and sheets in the shapes that Canvas and Moodle give them. Every student in them is synthetic."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

from tests.classroom import notebook

RIGHT = json.dumps(notebook())
MISTAKEN = json.dumps(notebook(exponential_mle="def exponential_mle(waits): return np.mean(waits)"))
UNMARKED = json.dumps(notebook(interpretation="It drifts."))

CANVAS_DOWNLOAD = {
    "synthetica_101_5001_ps3.ipynb": MISTAKEN,
    "synthetica_101_5009_ps3-1.ipynb": RIGHT,
    "synthétique_b_LATE_102_5002_Problem Set 3.ipynb": MISTAKEN,
    "syntheticc_103_5003_ps3.pdf": "%PDF-1.7",
    "syntheticd_104_5004_ps3.ipynb": UNMARKED,
    "synthetice_105_5005_ps3.ipynb": RIGHT,
    "synthetice_105_5006_timestamp.txt": "2001-01-01 00:00:00 UTC",
    "syntheticf_106_text.html": "<p>I ran out of time.</p>",
    "../../outside_109_5010_ps3.ipynb": RIGHT,
    "__MACOSX/._synthetica_101_5001_ps3.ipynb": "",
    "notes.txt": "",
}
CANVAS_GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Problem Set 3 (77),Problem Set 30 (78),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,50.00,10.00,(read only)
"Synthetic, A",101,007,a,S1,,9.00,90.00
"Synthétique, B",102,008,b,S1,1.00,,
"Synthetic, C",103,009,c,S1,,,
"Synthetic, D",104,010,d,S1,,,
"Synthetic, E",105,011,e,S1,EX,,
=1+1,107,012,g,+2 days,,,
"""
MOODLE_WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    'Participant 11,Synthetic Ø,o@example.org,Submitted,,100.00,Yes,"Monday, 1 February 2027, 5:59 PM",-,\n'
    'Participant 12,Synthetic Twin,t1@example.org,Submitted,,100.00,Yes,"Tuesday, 2 February 2027, 6:01 PM",-,\n'
    'Participant 13,Synthetic Twin,t2@example.org,Submitted,,100.00,Yes,"Monday, 1 February 2027, 9:00 AM",-,\n'
    "Participant 14,Synthetic Absent,n@example.org,No submission,,100.00,Yes,-,-,\n"
)
MOODLE_DOWNLOAD = {
    "Synthetic Ø_11_assignsubmission_file/ps3.ipynb": RIGHT,
    "Synthetic Ø_11_assignsubmission_file/../../../../escaped.txt": "",
    "Synthetic Twin_12_assignsubmission_file_/ps3.ipynb": RIGHT,
    "Synthetic Twin_13_assignsubmission_file_ps3.ipynb": MISTAKEN,
}


def write_zip(path, entries):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path
