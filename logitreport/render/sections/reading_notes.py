"""How the source was read, where that was not plain."""

from logitreport.render.wording import Wording
from logitreport.results.reading import ReadingNote


def reading_notes(words: Wording) -> list[str]:
    """Columns whose levels were merged in the same way share a sentence."""
    notes = words.results["data"]["reading"]
    return list(dict.fromkeys(_sentence(words, note) for note in notes))


def _sentence(words: Wording, note: ReadingNote) -> str:
    def quoted(texts: list[str]) -> str:
        return words.some([words.say("name.quoted", name=text) for text in texts])

    slots = dict(note)
    match note["code"]:
        case "missing-marks":
            slots["marks"] = quoted(note["marks"])
        case "merged-levels":
            alike = [
                one["column"]
                for one in words.results["data"]["reading"]
                if one["code"] == "merged-levels"
                and (one["level"], one["levels"]) == (note["level"], note["levels"])
            ]
            slots |= {"column": words.some(alike, 8), "levels": quoted(note["levels"])}
        case "decimal-comma" | "thousands-marks" | "day-first" | "month-first" | "hours":
            slots["columns"] = words.some(note["columns"])
    return words.say(f"reading.{note['code']}", **slots)
