"""Results to the one HTML document from which every format is made."""

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from itertools import count
from typing import get_args

from markupsafe import Markup

from logitreport.errors import OutputError
from logitreport.render.columns import printed_parts
from logitreport.render.direction import isolated_in_page
from logitreport.render.environment import blaming_templates, broken, environment, source
from logitreport.render.outline import chosen
from logitreport.render.sections import abstract, checks, methods, results, summary
from logitreport.render.wording import Wording
from logitreport.results import Results
from logitreport.results.about import SectionName

_COLOUR = re.compile(r"#[0-9A-Fa-f]{3,8}|[A-Za-z]+")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def _verbatim(name: str, overrides: Mapping[str, str]) -> Markup:
    """A style sheet or a script, which is not a template and must not end its own element."""
    return Markup((source(name, overrides) or "").replace("</", r"<\/"))


def furniture(say: Callable[..., str], overrides: Mapping[str, str]) -> dict[str, object]:
    """What any page needs, be it a report or an index."""
    numbering = {"table": count(1), "figure": count(1)}
    return {
        "say": say,
        "verbatim": lambda name: _verbatim(name, overrides),
        "printed_parts": printed_parts,
        "next_label": lambda kind: say(
            "page.numbered", name=say(f"page.{kind}"), number=next(numbering[kind])
        ),
    }


def _section(name: SectionName, words: Wording) -> object:
    """What the function NAME of sections/NAME.py makes: as a rule its parts, or none."""
    return getattr(import_module(f"logitreport.render.sections.{name}"), name)(words)


def context(facts: Results) -> dict[str, object]:
    """All that the templates see. docs/templates.md describes it."""
    words, about = Wording(facts), facts["about"]
    if about["accent"] and not _COLOUR.fullmatch(about["accent"]):
        raise OutputError(f'`accent`: "{about["accent"]}" is not a colour. Write it as "#0072B2".')
    page_one = summary.summary(words)
    checks_opening, each_check = checks.checks(words)
    made: dict[str, object] = {
        "results": results.results(
            words, page_one.told, None if words.is_journal else page_one.figure
        ),
        "checks": each_check,
    }
    made |= {name: _section(name, words) for name in get_args(SectionName) if name not in made}
    return (
        made
        | furniture(words.say, about["templates"])
        | {
            "sections": made,
            "contents": [
                (name, words.say(f"heading.{name}")) for name in chosen(facts) if made[name]
            ],
            "results": facts,
            "about": about,
            "words": words,
            "summary": page_one,
            "abstract": words.is_journal and abstract.abstract(words, page_one.lead),
            "findings": made["results"],
            "checks_opening": checks_opening,
            "provenance": methods.provenance(words),
            "created": about["date"] if _DAY.fullmatch(about["date"] or "") else None,
        }
    )


def write_html(facts: Results, index: str | None = None) -> str:
    filled = context(facts) | {"index": index}
    with blaming_templates():
        jinja = environment(facts["about"]["templates"])
        show = jinja.get_template("parts.html.j2").make_module(filled)
        for macro in ("paragraphs", "figure", "table", "body", "parts"):
            if not hasattr(show, macro):
                raise broken("parts.html.j2", None, f"it lacks the macro `{macro}`")
        return isolated_in_page(jinja.get_template("report.html.j2").render(filled, show=show))


def headline_and_cautions(facts: Results) -> tuple[str, list[str]]:
    words = Wording(facts)
    return summary.headline(words), [*checks.overturning(words), *checks.cautions(words)]
