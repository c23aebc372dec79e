"""Results to the text of results.json, and back."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from logitreport.errors import DataError
from logitreport.results import FORMAT_VERSION, Results
from logitreport.results.checks import Facts, facts_of


def dumps(results: Results) -> str:
    """One line for each entry of a list, so that a text diff of two results is readable."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def show(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        return encode(value)

    entries = (f"  {encode(key)}: {show(value)}" for key, value in results.items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


@cache
def _validators() -> tuple[Any, Any]:
    """For the results, and for a list of facts. To make them takes far longer than a load."""
    from pydantic import Discriminator, TypeAdapter

    by_code = Annotated[Facts, Discriminator("code")]
    return TypeAdapter(Results).validate_python, TypeAdapter(list[by_code]).validate_python


def _not_whole(path: Path, why: object) -> DataError:
    return DataError(f"{path} is not a whole results.json ({why}). Build the report again.")


def load(path: Path) -> Results:
    from pydantic import ValidationError

    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}. Give the path of a results.json.") from None
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path} is not JSON ({error}). Build the report again.") from None
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise DataError(
            f"{path} has format version {version}, which is newer than this logitreport reads "
            f"({FORMAT_VERSION}). Upgrade logitreport."
        )
    if type(version) is int and version == 1:
        from logitreport.results.migrations import migrated

        try:
            stored = migrated(stored)
        except Exception as error:  # whatever a damaged file may cause
            raise _not_whole(path, error) from None
    validate_results, validate_facts = _validators()
    try:
        validate_results(stored, strict=True)
        made = [facts_of(c) for c in stored["checks"] if c["status"] != "not-checked"]
        if "hidden" not in stored:  # `min_cell` leaves no facts
            validate_facts(made + stored["warnings"], strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"])) or "the file"
        raise _not_whole(path, f"{key}: {first['msg']}") from None
    results: Results = stored
    return results
