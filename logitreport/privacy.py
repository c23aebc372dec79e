"""Passwords, absolute paths and comments, which belong in no report and no message."""

import re
from pathlib import Path, PureWindowsPath

_URL_USER = re.compile(r"(?<=://)[^\s/:]{0,200}:(?!\d+/)\S{0,4000}@")
_SETTING = re.compile(
    r"""(?i)(password|passwd|pwd|(?:secret|token)(?==))(["']?[ \t]*(?:=|:|%3D)[ \t]*)"""
    r"""("[^"]*"|'[^']*'|\S+)"""
)
_ABSOLUTE = re.compile(r"(?<![\w/.:*)])(?:~?/|[A-Za-z]:[\\/]|\\\\)(?:[^\s\\/]+[\\/])+")


def without_passwords(text: str) -> str:
    return _SETTING.sub(r"\1\2***", _URL_USER.sub("", text))


def without_secrets(text: str) -> str:
    """Free text, such as a library's message."""
    return _ABSOLUTE.sub("", without_passwords(text))


def without_comments(text: str) -> str:
    """Of YAML, in which a # can also be part of a value."""
    import yaml

    def bare(between: str) -> str:
        between = re.sub(r"(?<=\n)[ \t]*#[^\n]*\n?", "", between)
        return re.sub(r"\n{3,}", "\n\n", re.sub(r"[ \t]*#[^\n]*", "", between))

    parts, done = [], 0
    for token in yaml.scan(text, yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark:
            start = token.start_mark.index
            if token.style in ("|", ">"):  # a comment may follow the sign, on its line
                start = (text + "\n").index("\n", start)
            # A block's text ends with its last line break, which `bare` needs to see.
            end = start + len(text[start : token.end_mark.index].rstrip("\n"))
            parts += [bare(text[done:start]), text[start:end]]
            done = end
    return "".join([*parts, bare(text[done:])]).lstrip("\n")


def shown_path(path: str | Path) -> str:
    """A relative path as it was given; of an absolute one, only the last part."""
    either = PureWindowsPath(path)  # which knows both kinds of slash
    return either.name or "." if either.root else without_passwords(str(path))


def shown_database(url: str) -> str:
    """The kind of database and its name, without the user, host, password or options."""
    kind, found, rest = url.strip().partition("://")
    if not found or not re.fullmatch(r"[\w+]+", kind):
        return "***"
    if kind.startswith("sqlite"):
        return f"{kind}:///{shown_path(rest.partition('?')[0].removeprefix('/'))}"
    # An @ in the options or the password leaves no sure way to tell the parts apart.
    plain = re.fullmatch(r"(?:[^@?]*@)?[^@/?]*/([\w.${}-]*)(?:\?[^@]*)?", rest)
    return f"{kind}://***/{plain[1] if plain else ''}"
