"""What the spec says about the report's words and look, with its logo and templates read in."""

import base64
import datetime
import os
from functools import cache
from importlib import import_module

from logitreport.analysis.word_template import word_template
from logitreport.data.locate import expanded, template_files
from logitreport.design.formula import term_text
from logitreport.design.plan import Plan
from logitreport.errors import SpecError
from logitreport.results.about import About
from logitreport.spec import Spec

_PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}
_LARGEST_LOGO = 2_000_000


@cache
def _software() -> dict[str, str]:
    packages = ("logitreport", "formulaic", "numpy", "pandas", "scipy")
    return {name: import_module(name).__version__ for name in packages}


def _date(spec: Spec) -> str | None:
    seconds = os.environ.get("SOURCE_DATE_EPOCH")
    if spec.date or not seconds:
        return spec.date
    try:
        return datetime.datetime.fromtimestamp(int(seconds), datetime.UTC).date().isoformat()
    except (ValueError, OverflowError, OSError):
        raise SpecError(
            f'SOURCE_DATE_EPOCH is "{seconds}". Set it to seconds since 1970.'
        ) from None


def _logo(spec: Spec) -> str | None:
    if spec.logo is None:
        return None
    path = spec.folder / expanded(spec.logo)
    if path.suffix.lower() not in _PICTURES:
        raise spec.error(("logo",), f"{spec.logo} must be a PNG, JPEG or SVG file.")
    try:
        if path.stat().st_size > _LARGEST_LOGO:
            raise spec.error(
                ("logo",), f"{spec.logo} is past the limit of 2 MB. Use a smaller one."
            )
        picture = base64.b64encode(path.read_bytes()).decode()
    except (OSError, ValueError):
        raise spec.error(
            ("logo",), f"cannot read {spec.logo}. Give a path from the spec's folder."
        ) from None
    return f"data:image/{_PICTURES[path.suffix.lower()]};base64,{picture}"


def _templates(spec: Spec) -> dict[str, str]:
    if spec.template is None:
        return {}
    folder, templates = spec.folder / expanded(spec.template), {}
    if not folder.is_dir():
        raise spec.error(("template",), f"there is no folder {spec.template} beside the spec.")
    for path in template_files(folder):
        name = path.relative_to(folder).as_posix()
        try:
            templates[name] = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError):
            raise spec.error(("template",), f"cannot read {name}. Save it as UTF-8.") from None
    return templates


def about(plan: Plan, focus: list[str], group: str | None) -> About:
    spec = plan.spec
    return {
        "spec_text": spec.text,
        "formula": spec.formula,
        "title": spec.title,
        "notes": spec.notes,
        "style": spec.style,
        "recommendation": spec.recommendation,
        "sections": spec.sections and list(dict.fromkeys(spec.sections)),
        "subject": spec.subject,
        "event": spec.event,
        "labels": {name.lower(): one.label for name, one in spec.variables.items() if one.label},
        "study": spec.study,
        "focus": focus,
        "filter": plan.filter.text if plan.filter else None,
        "frequency": plan.roles.get("frequency"),
        "sampling_weights": plan.roles.get("sampling_weights"),
        "cluster": plan.roles.get("cluster"),
        "nesting": list(plan.nesting),
        "nonparallel": [term_text(term) for term in plan.nonparallel],
        "offsets": [node.text for node in plan.formula.offsets],
        "params": dict(spec.shown_params),
        "group": {} if group is None else {plan.roles["by"]: group},
        "author": spec.author,
        "date": _date(spec),
        "logo": _logo(spec),
        "word_template": word_template(spec),
        "accent": spec.accent,
        "paper": spec.paper,
        "templates": _templates(spec),
        "software": _software(),
    }
