import base64
import html
import json
import re
from html.parser import HTMLParser

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbconvert import HTMLExporter

from coursegrader.model.pictures import Pictures
from coursegrader.model.safe_html import for_jupyter, from_block, from_markdown, one_block
from coursegrader.model.shown_answers import ShownAnswers
from tests.classroom import Classroom, notebook, position, with_cell


def encoded(content):
    return base64.b64encode(content).decode()


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()


@pytest.mark.parametrize(
    "text",
    [
        "37<count and count>66",
        "0<p and p>1, a<b>c, x<y",
        "<count and count>\nso n<5",
        "2*shape*rate and (a+b)*(c+d)*2 and x**2 + y**2",
        "$5 or $10, or 5$ and 10$",
        "shape_a and rate_a",
        "<script>alert(1)</script>",
        "R&D, 5% & more",
    ],
)
def test_text_arrives_as_typed(text):
    assert text_of(from_markdown(text)) == text
    assert text_of(from_block(one_block(from_markdown(text)))) == text


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("one\ntwo", "one<br>"),
        ("**so** *it* <b>is</b>", "<strong>so</strong> <em>it</em> <b>is</b>"),
        ("$a*b*c_1 < d_2$", "<msub><mi>d</mi>"),
        ("$ x^2 $", "<msup>"),
        ("costs $5 if $x^2$", "costs $5 if <math"),
        ("So\n$$\na\n=\n- b\n$$", 'display="block"'),
        ("\\begin{align}a &= b\\end{align}", "<mtable"),
        ("$95% of x$", "<mi>x</mi>"),
        ("$\\text{3<n and n>6}$", "3&lt;n"),
        ("`$a$`", "<code>$a$</code>"),
        ("|a|b|\n|-|-|\n|1|2|", "<td>2</td>"),
        ("![](https://example.org/a.png)", '<a href="https://example.org/a.png"'),
        ("![](gone.png)", "gone.png is not among the files"),
        ('<svg width="9">\n\n<circle r="4"/></svg>', 'src="data:image/svg+xml;base64,'),
    ],
)
def test_markup_is_kept(text, markup):
    assert markup in from_markdown(text)


def test_a_notebook_gets_its_maths_as_tex():
    assert text_of(for_jupyter(from_markdown("$a<\\beta$ for $5"))) == "$a<\\beta$ for $5"


def test_one_picture_named_again_and_again_cannot_fill_the_memory():
    shown = from_markdown("![](a.png)" * 50, Pictures(files={"a.png": b"x" * 300}, room=1000))
    assert (shown.count("<img"), shown.count("too many")) == (2, 48)


class Inert(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "svg", "style", "iframe")
        for name, value in attributes:
            assert not name.startswith("on")
            assert name != "src" or value.startswith("data:image/")
            assert name != "href" or value.startswith("http")


PIECES = """<img <svg </svg> <script> <a </a> <math </math> > " ' = src= alt=" href= onerror=x data-tex="
    display="block" javascript:x ![]( [a]( ) $ $$ \\text{ } ` * <!-- -->
    data:image/png;base64,AA attachment:a set-aside:0"""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n"]), max_size=25).map("".join))
def test_no_text_can_run_or_fetch_anything(text):
    shown = from_markdown(text, Pictures({"a": {"image/png": '"><script>'}}))
    for markup in (shown, one_block(shown), for_jupyter(shown)):
        Inert().feed(markup)


def illustrated(pasted=b"pasted", bars="[1, 2]"):
    handed = notebook(interpretation="37<count and count>66 ![](attachment:a.png) ![](figs/My%20Plot.png)")
    handed["cells"][position(handed, "interpretation")]["attachments"] = {"a.png": {"image/png": encoded(pasted)}}
    svg = "from IPython.display import SVG\nSVG('<svg xmlns=\"http://www.w3.org/2000/svg\"><script/></svg>')"
    plot = f"import matplotlib.pyplot as plt\nplt.plot({bars})\nprint('print' + 'out')"
    for source, kind in [(svg, "code"), (plot, "code"), ("And it *drifts*.", "markdown")]:
        handed = with_cell(handed, source, "interpretation", kind)
    return handed


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("written"))
    for step in ("source", "release"):
        path = room.root / step / "ps3/ps3.ipynb"
        master = json.loads(path.read_text("utf-8"))
        prompt = master["cells"][position(master, "interpretation_prompt")]
        prompt["source"] = "".join(prompt["source"]) + "\n\n![A sketch](attachment:q.png)"
        prompt["attachments"] = {"q.png": {"image/png": encoded(b"question")}}
        path.write_text(json.dumps(master))
    students = {
        "a": (illustrated(), b"linked"),
        "same": (illustrated(), b"linked"),
        "pasted": (illustrated(pasted=b"other"), b"linked"),
        "linked": (illustrated(), b"other"),
        "plotted": (illustrated(bars="[2, 1]"), b"linked"),
    }
    for student, (handed, linked) in students.items():
        (room.submit(student, handed) / "my plot.png").write_bytes(linked)
    room.run("nbgrader", "autograde", "ps3")
    return room


def test_an_answer_is_shown_whole(room):
    folder = room.root / "autograded/a/ps3"
    shown = ShownAnswers(folder, "ps3").html("interpretation")
    for part in ("37&lt;count and count&gt;66", encoded(b"pasted"), encoded(b"linked"), "<em>drifts</em>"):
        assert part in shown
    assert (shown.count("<img"), shown.count("image/svg+xml")) == (4, 1)
    assert "printout" not in shown
    assert "printout" in ShownAnswers(folder, "ps3").html("interpretation", with_printout=True)
    Inert().feed(shown)


def test_feedback_shows_the_whole_answer(room):
    room.run("nbgrader", "generate_feedback", "ps3", "--student", "a")
    for part in ("37&lt;count and count&gt;66", encoded(b"pasted"), encoded(b"linked"), "<em>drifts</em>"):
        assert part in room.feedback("a")


def test_an_answer_changes_with_any_of_its_pictures(room):
    last = {who: room.record(who)["answers"]["interpretation"].split("\n")[-1] for who in ("a", "same", "plotted")}
    assert last["a"] == last["same"] != last["plotted"]
    answers = {room.record(who)["answers"]["interpretation"] for who in ("a", "same", "pasted", "linked")}
    assert len(answers) == 3


def test_the_markers_page_shows_a_picture_pasted_into_the_question(room):
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(nbformat.reads(room.autograded("a"), 4))
    assert encoded(b"question") in page
    assert page.index("37&lt;count and count&gt;66") < page.index("<em>drifts</em>") < page.index("Marking scheme")
