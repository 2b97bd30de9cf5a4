"""The manual's Markdown files, turned into parts of a page."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

# A wheel carries the manual inside the package; a checkout has it at its root.
_SHIPPED = Path(__file__).parent / "pages"
FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[2] / "docs"
PICTURES = (".png", ".svg", ".jpg", ".webp")
# The page to start at, in each language that has one. All the other pages are English.
FIRST_PAGES = {"en": "start", "pl": "po-polsku"}

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    summary: str
    sections: tuple[tuple[str, str], ...]  # anchor and heading
    html: Markup

    @property
    def language(self) -> str:
        return next((code for code, name in FIRST_PAGES.items() if name == self.name), "en")


def pages() -> dict[str, Page]:
    return {path.stem: _page(path, path.stat().st_mtime_ns) for path in sorted(FOLDER.glob("*.md"))}


def inline_html(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


@lru_cache(maxsize=64)
def _page(path: Path, _changed: int) -> Page:
    return render(path.stem, path.read_text(encoding="utf-8"))


def render(name: str, text: str) -> Page:
    tokens = _MARKDOWN.parse(text)
    title, summary, sections = "", "", []
    anchors = {"main"}
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[at + 1])
            anchor = _anchor(heading, anchors)
            token.attrSet("id", anchor)
            title = title or heading
            if token.tag == "h2":
                sections.append((anchor, heading))
        elif token.type == "paragraph_open" and not summary:
            summary = re.split(r"(?<=[.?]) (?=[A-Z])", _plain(tokens[at + 1]))[0]
        elif token.type == "inline":
            _point_links_at_the_site(token.children or [])
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # Markdown cannot leave a column's heading out, and a screen reader would announce an empty one.
    html = re.sub(r"<th\b[^>]*></th>", "<td></td>", html)
    return Page(name, title or name, summary, tuple(sections), Markup(_scrollable(html)))


def _plain(inline: Token) -> str:
    return "".join(
        " " if part.type == "softbreak" else part.content
        for part in inline.children or []
        if part.type != "image"
    )


def _anchor(heading: str, taken: set[str]) -> str:
    """As GitHub makes them, so that one link works in the repository and in the dashboard."""
    anchor = stem = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    repeats = 0
    while anchor in taken:
        repeats += 1
        anchor = f"{stem}-{repeats}"
    taken.add(anchor)
    return anchor


def _point_links_at_the_site(parts: list[Token]) -> None:
    """A link to another page loses its `.md`. One to a source file, never served, is plain text."""
    served = True
    for part in parts:
        if part.type == "link_open":
            link = urlsplit(str(part.attrGet("href")))
            served = not link.path.startswith("../")
            if served and not link.netloc and link.path.endswith(".md"):
                part.attrSet("href", link._replace(path=link.path.removesuffix(".md")).geturl())
        if part.type in ("link_open", "link_close") and not served:
            part.tag, part.attrs = "span", {}


def _scrollable(html: str) -> str:
    """What is too wide for a phone scrolls by itself, and a keyboard must be able to do so."""
    return (
        html.replace("<table>", '<div class="table-wrap" tabindex="0"><table>')
        .replace("</table>", "</table></div>")
        .replace("<pre>", '<pre tabindex="0">')
    )
