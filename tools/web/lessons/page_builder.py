# SPDX-License-Identifier: GPL-2.0-only
"""A Sphinx builder that writes the lessons as lessons.json.

Text is a string, and an element is [tag, attributes, child...]. The page makes its elements
from these, so it never parses HTML. A node that is not known here fails the build.
"""

import json
import shutil
from pathlib import Path

from docutils import nodes
from sphinx.builders import Builder
from sphinx.errors import SphinxError
from sphinx.util.nodes import clean_astext

TAGS = {
    "paragraph": "p", "emphasis": "em", "strong": "strong", "literal": "code",
    "title_reference": "cite", "subscript": "sub", "superscript": "sup", "inline": "span",
    "bullet_list": "ul", "enumerated_list": "ol", "list_item": "li", "block_quote": "blockquote",
    "definition_list": "dl", "definition_list_item": "div", "term": "dt", "definition": "dd",
    "table": "table", "thead": "thead", "tbody": "tbody", "row": "tr", "section": "section",
    "note": "aside", "tip": "aside", "warning": "aside", "important": "aside", "hint": "aside",
    "figure": "figure", "caption": "figcaption", "rubric": "h4", "transition": "hr",
    "line_block": "div", "line": "div",
}
UNWRAPPED = {"document", "tgroup", "compound", "container", "glossary", "compact_paragraph"}
DROPPED = {"comment", "colspec", "index", "target", "substitution_definition"}


class PageBuilder(Builder):
    name = "page"

    def init(self):
        self.lessons = {}
        self.terms = {}

    def get_outdated_docs(self):
        return self.env.found_docs

    def get_target_uri(self, docname, typ=None):
        return docname

    def get_relative_uri(self, from_, to, typ=None):
        return to

    def prepare_writing(self, docnames):
        pass

    def write_doc(self, docname, doctree):
        self.docname = docname
        self.lessons[docname] = {
            "name": docname,
            "title": clean_astext(self.env.titles[docname]),
            "body": self.convert(doctree),
        }

    def convert(self, node):
        """Returns a list of what stands for the node."""
        if isinstance(node, nodes.Text):
            return [node.astext()]
        if node.tagname in DROPPED:
            return []
        special = getattr(self, "convert_" + node.tagname, None)
        if special:
            return [special(node)]
        if node.tagname in UNWRAPPED:
            return self.children(node)
        if node.tagname not in TAGS:
            raise SphinxError(f"{self.docname}: the page cannot show a {node.tagname}")
        attributes = {"id": node["ids"][0]} if node["ids"] else {}
        if node.tagname == "term" and node["ids"]:
            self.terms[node["ids"][0]] = " ".join(node.parent[-1].astext().split())
        if "start" in node:
            attributes["start"] = str(node["start"])
        return [[TAGS[node.tagname], attributes, *self.children(node)]]

    def children(self, node):
        return [part for child in node.children for part in self.convert(child)]

    def convert_title(self, node):
        depth, above = 0, node.parent
        while above:
            depth, above = depth + isinstance(above, nodes.section), above.parent
        return [f"h{min(depth, 4)}", {}, *self.children(node)]

    def convert_entry(self, node):
        spans = {"colspan": node.get("morecols"), "rowspan": node.get("morerows")}
        return ["th" if isinstance(node.parent.parent, nodes.thead) else "td",
                {key: str(more + 1) for key, more in spans.items() if more}, *self.children(node)]

    def convert_reference(self, node):
        address = node.get("refuri", "#" + node.get("refid", ""))
        if not node.get("internal") and "refid" not in node:
            return ["a", {"href": address, "rel": "noreferrer"}, *self.children(node)]
        page, _, anchor = address.partition("#")
        target = "/".join(filter(None, ["#lessons", page or self.docname, anchor]))
        return ["a", {"href": target}, *self.children(node)]

    def convert_image(self, node):
        shutil.copy(Path(self.srcdir, node["uri"]), self.outdir)
        return ["img", {"src": "lessons/" + Path(node["uri"]).name, "alt": node.get("alt", "")}]

    def convert_literal_block(self, node):
        source = Path(node.get("source", ""))
        if source.parent.name == "exercises" and source.suffix == ".tlp":
            return ["exercise", {"name": source.stem}]
        return ["example", {}, node.astext()]

    def in_order(self, docname):
        yield self.lessons[docname]
        for child in self.env.toctree_includes.get(docname, []):
            yield from self.in_order(child)

    def finish(self):
        top = Path(self.srcdir)
        files = {str(path.relative_to(top)): path.read_text() for path in sorted(top.rglob("*"))
                 if path.is_file() and path.suffix not in (".rst", ".svg")}
        course = {"lessons": list(self.in_order("index")), "terms": self.terms, "files": files}
        Path(self.outdir, "lessons.json").write_text(json.dumps(course, separators=(",", ":")))


def name_manual_page(app, env, node, text):
    """The rest of the manual is not in the page, so a link to it becomes its title."""
    path = Path(app.srcdir, node["reftarget"] + ".rst")
    if node["reftype"] != "doc" or not path.exists():
        return None
    lines = path.read_text().splitlines()
    title = next(line for line in lines if line[:1].isalnum())
    words = text.astext() if node["refexplicit"] else f"\u201c{title}\u201d in the manual"
    return nodes.inline("", words)


def setup(app):
    app.add_builder(PageBuilder)
    app.connect("missing-reference", name_manual_page)
