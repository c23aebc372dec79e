"""What a column's name says of its part in a study."""

import re

# Patterns for `is_named`.
OWN_ID = r"(.* )?(id|uuid|(case|user|cust|customer|subj|subject|patient)id)"
PERSON = r"subject|subj|patient|person|participant|respondent|child|judge|rater"
PLACE = r"site|cent(re|er)|clinic|hospital|school|herd|household|family|village"


def is_named(name: str, pattern: str) -> bool:
    """`pattern` is matched with the name's words, in lower case with a space between them."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name)
    return bool(re.fullmatch(pattern, words.strip().lower()))
