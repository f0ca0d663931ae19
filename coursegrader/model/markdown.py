"""Markdown as people who write about numbers mean it. The result is not yet safe: see `safe_html`.

`2*a*b` is a product, `$5 or $10` is money, and `3<n and n>6` is a comparison.
"""

import html
import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

HTML_TAGS = nh3.ALLOWED_TAGS | {"font"}

_INLINE_MATHS = re.compile(
    r"""(?!(?<=\d)\$[\s,.])                  # Not the sign after a price, as in 5$.
    \$(?P<tex>(?:\\.|[^\\$]){1,2000}+)\$
    (?!\d)                                   # Nor the sign before a second price.""",
    re.VERBOSE | re.DOTALL,
)
# After a price comes a space before the next dollar sign, or a word.
_PRICE_AND_TEXT = re.compile(r"\d[\d,.]*+\s(?:.*\s|(?!.*\\)[a-z]{2,}\s.*)", re.DOTALL)
_DISPLAYED_MATHS = re.compile(
    r"\$\$(?P<tex>.{1,4000}?)\$\$|\\begin\{(?P<name>[a-zA-Z]+\*?)\}.{0,4000}?\\end\{(?P=name)\}", re.DOTALL
)
_PRODUCT = re.compile(r"(?<=[^\W_]|[)\]])\*\*?(?=[^\W_]|[(\[]|[-.]\d)")
_TAG = re.compile(
    r"""<!--[^<]*?-->
    |</?(?P<name>[a-zA-Z]\w*+)(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)|open\b))*+\s*+/?>
    |<""",
    re.VERBOSE,
)


def render(text: str, keep_line_breaks: bool) -> str:
    closed = set(re.findall(r"</(\w)>", text.lower()))
    return str(_parser(keep_line_breaks).render(text, {"closed": closed}))


@cache
def _parser(keep_line_breaks: bool) -> MarkdownIt:
    parser = _Parser("commonmark", {"breaks": keep_line_breaks}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "maths", _maths_block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "maths", _maths)
    parser.inline.ruler.before("emphasis", "product", _product)
    parser.add_render_rule("maths", _render_maths)
    parser.add_render_rule("html_inline", _render_html)
    parser.add_render_rule("html_block", _render_html)
    parser.render("*")  # It compiles its rules at first use, which is not safe across threads.
    return parser


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Addresses are vetted later, where a picture that cannot be shown gets a note."""
        return True


def _maths_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, some of which could pass for a list or a heading."""
    if state.is_code_block(line):
        return False
    match = _DISPLAYED_MATHS.match(state.src, state.bMarks[line] + state.tShift[line])
    if not match:
        return False
    last = line + match[0].count("\n")
    if last >= end or state.src[match.end() : state.eMarks[last]].strip():
        return False
    if not silent:
        whole = _DISPLAYED_MATHS.match(state.getLines(line, last + 1, state.blkIndent, False).strip()) or match
        state.push("maths", "block", 0).content = whole["tex"] or whole[0]
        state.line = last + 1
    return True


def _maths(state: StateInline, silent: bool) -> bool:
    display = "block"
    match = _DISPLAYED_MATHS.match(state.src, state.pos, state.posMax)
    if not match:
        display = "inline"
        match = _INLINE_MATHS.match(state.src, state.pos, state.posMax)
        if not match or _PRICE_AND_TEXT.fullmatch(match["tex"]):
            return False
    if not silent:
        state.push("maths", display, 0).content = match["tex"] or match[0]
    state.pos = match.end()
    return True


def _product(state: StateInline, silent: bool) -> bool:
    match = _PRODUCT.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _render_maths(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    tex, display = tokens[index].content, tokens[index].tag
    # The converter drops all that follows a percent sign, and leaves text unescaped.
    prepared = re.sub(r"(?<!\\)%", r"\\%", tex).replace("{aligned}", "{align*}")
    try:
        mathml = convert(prepared, display=display)
    except Exception:  # It has a dozen unrelated exceptions for LaTeX that does not parse.
        return f"<code>{html.escape(tex)}</code>"
    mathml = re.sub(r"(?<=<mtext>).*?(?=</mtext>)", lambda text: text[0].replace("<", "&lt;"), mathml)
    return mathml.replace("<math ", f'<math data-tex="{quote(tex)}" ', 1)


def _render_html(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """A `<` starts a tag only if HTML has such a tag. One of a single letter must be closed, as `a<b>c` is not."""

    def tag_or_text(match: re.Match[str]) -> str:
        name = (match["name"] or "").lower()
        is_tag = name in HTML_TAGS and (len(name) > 1 or name in env["closed"])
        if is_tag or match[0].startswith("<!--"):
            return match[0]
        return html.escape(match[0], quote=False)

    return _TAG.sub(tag_or_text, tokens[index].content)
