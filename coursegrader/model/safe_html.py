"""Markdown and HTML, reduced to markup that can neither run nor fetch anything, and that needs no other file."""

import html
import re
from urllib.parse import unquote

import nh3

from coursegrader.model import markdown
from coursegrader.model.pictures import EMBEDDED, Pictures, from_svg

LONGEST_MARKDOWN = 100_000
"""Pictures aside. A longer text is shown as it was typed."""

_MATHML = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover
    mtable mtr mtd mstyle mpadded mphantom menclose"""
_MATHML_ATTRIBUTES = """display displaystyle mathvariant stretchy fence form accent width lspace rspace
    linethickness columnalign minsize maxsize data-tex"""
_SVG = re.compile(r"<svg\b(?:(?!<svg\b).)*?</svg>", re.DOTALL)
_IMAGE = re.compile(r"""<img\b(?:"[^"]*+"|'[^']*+'|[^"'<>])*+>""", re.IGNORECASE)
_SOURCE = re.compile(r"""\ssrc\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)
_FORMULA = re.compile(r'<math data-tex="([^"<>]*)" display="(\w+)">(?:(?!<math).)*?</math>', re.DOTALL)
_SET_ASIDE = "set-aside:"
_DOLLAR = "<span>&#36;</span>"


def _safe_value(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "src":
        return value if EMBEDDED.fullmatch(value) else None
    if attribute == "href" and not value.startswith(("http://", "https://")):
        return None
    return value.replace("<", "‹").replace(">", "›")  # So that patterns can tell tags from text afterwards.


_CLEANER = nh3.Cleaner(
    tags=markdown.HTML_TAGS | set(_MATHML.split()),
    attributes=nh3.ALLOWED_ATTRIBUTES | {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
    attribute_filter=_safe_value,
    url_schemes={"http", "https", "data"},
)


def clean(markup: str) -> str:
    markup = _SVG.sub(lambda svg: picture(from_svg(svg[0])), _encodable(markup))
    return _CLEANER.clean(_with_pictures(markup, Pictures(), []))


def from_markdown(text: str, pictures: Pictures | None = None, *, keep_line_breaks: bool = True) -> str:
    aside: list[str] = []  # Pictures within the text, which the parser would go through character by character.

    def set_aside(address: str) -> str:
        aside.append(address)
        return f"{_SET_ASIDE}{len(aside) - 1}"

    short = _SVG.sub(lambda svg: picture(from_svg(svg[0])), _encodable(text))
    short = EMBEDDED.sub(lambda address: set_aside(address[0]), short)
    if len(short) > LONGEST_MARKDOWN:
        return as_typed(text)
    rendered = markdown.render(short, keep_line_breaks)
    return _CLEANER.clean(_with_pictures(rendered, pictures or Pictures(), aside))


def as_typed(text: str) -> str:
    return f"<pre><code>{html.escape(_encodable(text), quote=False)}</code></pre>"


def picture(address: str) -> str:
    return f'<img src="{address}" alt="A picture">'


def is_one_picture(markup: str) -> bool:
    return _IMAGE.fullmatch(markup.strip()) is not None


def one_block(markup: str) -> str:
    """Safe HTML as a Markdown cell's text, which Markdown and MathJax both leave as it is."""
    markup = re.sub(r"<[^<>]*>|\$", lambda found: _DOLLAR if found[0] == "$" else found[0], markup)
    return "<div>" + re.sub(r"[\n\r\\$]", lambda found: f"&#{ord(found[0])};", markup) + "</div>"


def from_block(block: str) -> str:
    return _CLEANER.clean(block.replace(_DOLLAR, "$"))


def for_jupyter(markup: str) -> str:
    """As `one_block`, with the maths as TeX again, since Jupyter takes MathML out of a notebook."""

    def as_tex(formula: re.Match[str]) -> str:
        fence = "&#36;&#36;" if formula[2] == "block" else "&#36;"
        tex = " ".join(unquote(formula[1]).split())
        return fence + html.escape(tex).replace("\\", "&#92;").replace("$", "&#36;") + fence

    return _FORMULA.sub(as_tex, one_block(markup))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _with_pictures(markup: str, pictures: Pictures, aside: list[str]) -> str:
    """Each picture embedded, or a note in its place."""
    set_aside = {f"{_SET_ASIDE}{number}": address for number, address in enumerate(aside)}

    def embedded(image: re.Match[str]) -> str:
        source = _SOURCE.search(image[0])
        if not source:
            return ""
        address = html.unescape(source[1].strip("\"'"))
        if found := pictures.embedded(set_aside.get(address, address)):
            return image[0].replace(source[0], f' src="{found}" ', 1)
        shown = html.escape(unquote(address)[:200])
        if address.startswith(("http://", "https://")):
            return f'<i>[A picture on the web: <a href="{html.escape(address)}">{shown}</a>]</i>'
        if pictures.room < 0:
            return "<i>[A picture is left out: there are too many.]</i>"
        return f"<i>[The picture {shown} is not among the files.]</i>"

    return _IMAGE.sub(embedded, markup)
