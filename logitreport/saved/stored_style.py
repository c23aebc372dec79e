"""A house style is stored with its results, and may name sentences that a later release lacks."""

import logging
from contextlib import suppress

import yaml

from logitreport.errors import OutputError
from logitreport.names import listing
from logitreport.render.document import write_html
from logitreport.render.sentences import overriding
from logitreport.results import Results


def _parts(templates: dict[str, str]) -> dict[str, dict[str, str]]:
    """Each file, and each sentence as a file of its own, by the name that a user knows it by."""
    sentences = overriding(templates)
    files = {entry.file for entry in sentences.values()}
    parts = {name: {name: text} for name, text in templates.items() if name not in files}
    for key, entry in sentences.items():
        parts[key] = {f"sentences-{key}.yaml": yaml.safe_dump({key: entry.text})}
    return parts


def with_what_fits(results: Results) -> Results:
    """Without those parts of the stored style that now fail."""
    templates = results["about"]["templates"]

    def styled(own: dict[str, str]) -> Results:
        tried: Results = {**results, "about": {**results["about"], "templates": own}}
        write_html(tried)
        return tried

    with suppress(OutputError):
        return styled(templates) if templates else results
    kept: dict[str, str] = {}
    # A file that includes another fails until that one is kept, so each gets a second try.
    for _ in range(2):
        left_out = []
        for name, part in _parts(templates).items():
            try:
                styled(kept | part)
                kept |= part
            except OutputError:
                left_out.append(name)
    fitting = styled(kept)
    logging.getLogger("logitreport").warning(
        f"The house style stored with these results has parts that this release cannot use, so "
        f"the built-in ones stand in: {listing(left_out)}."
    )
    return fitting
