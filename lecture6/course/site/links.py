"""Links between a site's pages, in a course whose lessons may have been cut or added to."""

import posixpath
from collections.abc import Collection
from urllib.parse import quote, unquote

from lecture6.course import live
from lecture6.course.references import path_key
from lecture6.course.site.page import Page, parsed


def mend(page: Page, pages: dict[str, Page], names: Collection[str]) -> None:
    """Point links at pages, and leave plain words where one leads to nothing that goes out."""
    by_key = {path_key(name): name for name in names}
    for tag in page.select("a[href]:not(.live), img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        address = tag[attribute]
        path, _, anchor = address.partition("#")
        elsewhere = ":" in path.partition("/")[0] and not path.startswith("attachment:")
        if elsewhere or path.startswith(("/", f"{page.root}_pictures/")) or address == "#":
            continue
        whole = posixpath.join(posixpath.dirname(page.name), unquote(path.partition("?")[0]))
        name = by_key.get(path_key(posixpath.normpath(whole))) if path else page.name
        if name is None:
            page.problems.append(f"{unquote(address)}, which is missing or is not handed out")
            tag["data-dead"] = ""
        elif name in pages:
            if anchor and unquote(anchor) not in pages[name].anchors:
                page.problems.append(f"{unquote(address)}, which names no heading")
            there = page.root + quote(f"{pages[name].stem}.html") if path else ""
            tag[attribute] = there + (anchor and f"#{anchor}")
        elif name.endswith(".ipynb"):  # a deck has no page
            tag[attribute] = page.root + live.link(name)
        else:
            tag[attribute] = page.root + quote(name) + (anchor and f"#{anchor}")
    if page.title == "Start here":
        _list_the_lessons(page, pages.values())
    for tag in page.select("[data-dead]"):
        tag.replace_with(*(tag.contents if tag.name == "a" else [f"[{tag['alt'] or 'picture'}]"]))


def _list_the_lessons(page: Page, pages: Collection[Page]) -> None:
    """Make the table of lessons, and what is said beside it, fit the course as it now is."""
    for table in page.select('tbody:has(a[href$=".html"], a[data-dead])')[:1]:
        for stale in [*table.parents][-1].select(":is(tr, p):has(a[data-dead])"):
            stale.decompose()
        listed = {link["href"].partition("#")[0] for link in page.select("a[href]")}
        for other in (p for p in pages if p is not page and not p.name.startswith("homework/")):
            if (address := page.root + quote(f"{other.stem}.html")) not in listed:
                row = parsed(f'<tr><td colspan="2"><a href="{address}"></a></td></tr>')
                row.a.string = other.title
                later = [a for a in table("a", href=True) if a["href"] > address]
                table.insert(table.index(later[0].find_parent("tr")) if later else len(table), row)
