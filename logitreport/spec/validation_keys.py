"""The keys that say on which rows a model's predictions are tested."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from logitreport.spec.fields import Section, Share, Typed, key
from logitreport.spec.source_keys import DataSpec


def _path_alone(value: object) -> object:
    return {"path": value} if isinstance(value, str | Path) else value


DataKey = Annotated[DataSpec, BeforeValidator(_path_alone, json_schema_input_type=DataSpec | str)]


class ValidateSpec(Section):
    filter: Typed | None = key("The rows to hold out of the fit: `year == 2024`.")
    data: DataKey | None = key(
        "A second file with the same columns: its path, or the keys that say how to read it. It "
        "takes the first one's `encoding`, `separator`, `decimal`, `header` and `missing`."
    )
    share: Share | None = key(
        "The share to hold out, such as 0.3: drawn with a fixed seed, and by whole clusters."
    )
