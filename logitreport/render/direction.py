"""Keep Arabic and Hebrew names from dragging the numbers and names beside them out of order."""

import re

MARK = "\u200e"  # left to right. Unlike the newer isolates, it also works in Word
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# A name runs on to its last letter or joined digit, but not past a comma or a bracket.
_NAME = rf"[{_LETTERS}](?:[ 0-9_\u200c\u200d-]*[{_LETTERS}])*[0-9_]*"
# Code must stay fit to copy, and a title or the analyst's notes may be whole sentences.
_LEFT_ALONE = r'<(script|style|pre|h1|title)\b.*?</\1>|<div class="analyst">.*?</div>'


def isolated(text: str) -> str:
    return re.sub(_NAME, rf"\g<0>{MARK}", text)


def isolated_in_page(html: str) -> str:
    if not re.search(f"[{_LETTERS}]", html):
        return html
    return re.sub(
        rf"{_LEFT_ALONE}|(?P<name>{_NAME})",
        lambda found: found[0] + MARK if found["name"] else found[0],
        html,
        flags=re.DOTALL,
    )
