"""What the spec says, for the words and the look of the report."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Style = Literal["plain", "journal"]
# What can follow page one, in its usual order. Each is the module render/sections/NAME.py.
SectionName = Literal[
    "changes",
    "methods",
    "data",
    "results",
    "models",
    "subgroups",
    "groups",
    "imputation",
    "calculator",
    "checks",
    "validation",
    "prediction",
    "notes",
    "teaching",
    "appendix",
]


class About(TypedDict):
    spec_text: str
    formula: str
    title: str | None
    notes: str | None
    style: NotRequired[Style]
    recommendation: NotRequired[str | None]
    sections: NotRequired[list[SectionName] | None]  # None: those that the question needs
    subject: str | None
    event: str | None
    labels: NotRequired[dict[str, str]]  # also of columns outside the formula; names in lower case
    study: Literal["observational", "experiment", "case-control"]
    focus: list[str]  # in the spec's order; [] if the spec names none
    filter: str | None
    frequency: str | None
    sampling_weights: str | None
    cluster: str | None
    nesting: NotRequired[list[str]]  # the columns within which `cluster` restarts
    nonparallel: list[str]
    offsets: list[str]
    params: dict[str, str]
    group: dict[str, str]  # under `by`: {column: value}
    author: str | None
    date: str | None
    logo: str | None  # a data: URL
    word_template: NotRequired[str | None]  # a data: URL, of the file without its text
    accent: str | None
    paper: Literal["A4", "Letter"]
    templates: dict[str, str]  # the files of the `template` folder: name -> text
    software: dict[str, str]  # package -> version
