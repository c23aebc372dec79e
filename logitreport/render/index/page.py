"""What the index pages share: an entry for each report, and the house style."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from jinja2 import UndefinedError
from markupsafe import Markup

from logitreport.render.direction import isolated_in_page
from logitreport.render.document import furniture
from logitreport.render.environment import blaming_templates, environment
from logitreport.render.sentences import Sentences
from logitreport.results.about import About

_HOUSE_STYLE: dict[str, object] = {"templates": {}, "logo": None, "accent": None, "paper": "A4"}


class Listed(NamedTuple):
    """One report on an index, or why there is none."""

    name: str
    status: str  # a key under `index.status` in the sentences
    link: str | None  # after a failure, to the last good report
    told: str  # its finding, or the error
    cautions: Sequence[str] = ()
    title: str | None = None
    groups: Sequence["Listed"] = ()

    @classmethod
    def of(cls, entry: Mapping[str, Any], name: str, link: str | None) -> "Listed":
        """From the entry of a spec or a group in a summary.json."""
        told = entry["error"] or entry["headline"] or ""
        return cls(name, entry["status"], link, told, entry["cautions"])


def index_page(name: str, about: Mapping[str, Any], /, **context: object) -> str:
    templates = about["templates"]
    sentences = Sentences(templates)

    def say(key: str, /, **slots: object) -> str:
        return sentences.say(key, slots)

    context |= furniture(say, templates) | {"about": about}
    with blaming_templates():
        jinja = environment(templates)
        context["show"] = jinja.get_template("parts.html.j2").make_module(context)
        report, footer = jinja.get_template("report.html.j2"), ""
        with suppress(UndefinedError):  # a footer that quotes a report's results belongs to it
            footer = "".join(report.blocks.get("footer", lambda _: ())(report.new_context(context)))
        return isolated_in_page(jinja.get_template(name).render(context, footer=Markup(footer)))


def batch_page(reports: Sequence[Listed], abouts: Sequence[About]) -> str:
    """Each part of the house style is taken where the reports that set it agree."""
    style = dict(_HOUSE_STYLE)
    for key in style:
        stated = [value for about in abouts if (value := about.get(key))]
        if stated and all(value == stated[0] for value in stated):
            style[key] = stated[0]
    return index_page("index/batch.html.j2", style, reports=reports)
