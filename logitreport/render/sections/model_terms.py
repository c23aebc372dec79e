"""The formula in words, for a paper's methods."""

import re
from itertools import chain

from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording

_MOST_NAMED = 30
_QUOTED_OR_NAME = re.compile(r"`([^`]+)`|\"[^\"]*\"|'[^']*'|([\w.]+)(?![\w.]|\s*(?:\(|=[^=]))")
_FUNCTION = re.compile(r"(ns|bs|poly|log|log2|log10|log1p|sqrt)\(")


def _variables_in(words: Wording, factor: str) -> list[str]:
    if factor in words.variables:
        return [factor]
    named = {(quoted or bare).lower() for quoted, bare in _QUOTED_OR_NAME.findall(factor)}
    return [name for name in words.variables if name.lower() in named]


def _form(words: Wording, name: str, columns: dict[str, int]) -> str:
    """How a number enters, unless as a line. `columns` has the number that each factor makes."""
    own = [factor for factor in columns if name in _variables_in(words, factor)]
    if words.variables[name]["kind"] not in ("log", "curve") or not own:
        return ""
    call = _FUNCTION.match(own[0]) if len(own) == 1 else None
    # Only a call on the bare column, with at most its size, is fully told by its name.
    bare = rf"\w+\(`?{re.escape(name)}`?(, (df = |degree = )?\d+)?\)"
    is_known = call and re.fullmatch(bare, own[0], re.IGNORECASE)
    return words.say(
        f"methods.form.{call[1] if call and is_known else 'other'}",
        name=words.name(name),
        size=columns[own[0]],
        terms=listing([words.say("name.quoted", name=factor) for factor in own]),
    )


def model_terms(words: Wording) -> str:
    terms = [one["parts"] for one in words.results["coefficients"]]
    columns: dict[str, int] = {}
    for part in chain(*terms):
        columns[part["factor"]] = max(columns.get(part["factor"], 1), part["basis"] or 1)
    crossed = dict.fromkeys(
        tuple(dict.fromkeys(name for one in parts for name in _variables_in(words, one["factor"])))
        for parts in terms
        if len(parts) > 1
    )
    interactions = [" × ".join(map(words.name, names)) for names in crossed if len(names) > 1]
    forms = list(filter(None, (_form(words, name, columns) for name in words.predictors)))
    offsets = [words.say("name.quoted", name=one) for one in words.about["offsets"]]
    return paragraph(
        words.predictors
        and words.say("methods.predictors", names=words.names(words.predictors, _MOST_NAMED)),
        forms and words.say("methods.forms", forms=words.some(forms, _MOST_NAMED)),
        interactions
        and words.say(
            "methods.interactions",
            terms=words.some(interactions, _MOST_NAMED),
            count=len(interactions),
        ),
        offsets and words.say("methods.offsets", terms=listing(offsets)),
        terms
        and all(terms)
        and not words.results["matching"]
        and words.say("methods.no_intercept"),
    )
