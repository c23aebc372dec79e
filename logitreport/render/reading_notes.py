"""How the source was read, where that was not plain."""

from logitreport.render.wording import Wording
from logitreport.results.reading import ReadingNote


def reading_notes(words: Wording) -> list[str]:
    return [_sentence(words, note) for note in words.results["data"]["reading"]]


def _sentence(words: Wording, note: ReadingNote) -> str:
    def quoted(texts: list[str]) -> str:
        return words.some([words.say("name.quoted", name=text) for text in texts])

    slots = dict(note)
    match note["code"]:
        case "missing-marks":
            slots["marks"] = quoted(note["marks"])
        case "merged-levels":
            slots["levels"] = quoted(note["levels"])
        case "decimal-comma" | "thousands-marks" | "day-first" | "month-first" | "hours":
            slots["columns"] = words.some(note["columns"])
    return words.say(f"reading.{note['code']}", **slots)
