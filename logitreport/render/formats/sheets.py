"""The tables that the CSV files and the Excel workbook hold."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from logitreport.results import Results

# Lists of records from the results, by the names of their tables.
Unrounded = Mapping[str, Sequence[Mapping[str, object]]]


def estimates(results: Results) -> Unrounded:
    return {"odds-ratios": results["odds_ratios"], "coefficients": results["coefficients"]}


def named_tables(root: Element) -> dict[str, Element]:
    """By their ids, made safe as the name of a file."""
    tables = root.iter("table")
    return {re.sub(r"[^\w-]", "-", name): table for table in tables if (name := table.get("id"))}


def unrounded_tables(unrounded: Unrounded) -> dict[str, list[list[object]]]:
    """The first row has the keys of results.json."""
    tables: dict[str, list[list[object]]] = {}
    for name, entries in unrounded.items():
        records = [_flat(entry) for entry in entries]
        keys = list(dict.fromkeys(key for record in records for key in record))
        if records:
            rows = ([record.get(key) for key in keys] for record in records)
            tables[f"{name}-unrounded"] = [list(keys), *rows]
    return tables


def _flat(entry: Mapping[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in entry.items():
        if key == "given" and isinstance(value, Mapping):
            fields[key] = "; ".join(f"{name} = {level}" for name, level in value.items())
        elif isinstance(value, Mapping):
            fields |= {f"{key}_{inner}": number for inner, number in value.items()}
        elif key != "unadjusted":  # which is None where there is nothing to adjust for
            fields[key] = value
    return fields
