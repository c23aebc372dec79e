"""Small documents in the report's own style, for tests that need no model."""

import base64

from logitreport.render.location import TEMPLATES

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
ABOUT = {"about": {"paper": "A4", "accent": None}, "odds_ratios": [], "coefficients": []}


def document(body, paper="A4"):
    style = (TEMPLATES / "style.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>The title</title>'
        f"<style>{style} :root {{ --accent: #0072B2 }} @page {{ size: {paper} }}</style>"
        f"<main><h1>The title</h1>{body}</main>"
    )


def logo(content, kind):
    source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return f'<img class="logo" alt="Logo" src="{source}">'


def table(head, rows, name="numbers"):
    heads = "".join(f'<th scope="col">{text}</th>' for text in head)
    lines = "".join(
        f'<tr><th scope="row">{label}</th>'
        + "".join(f'<td class="number">{cell}</td>' for cell in cells)
        for label, *cells in rows
    )
    return (
        f'<div class="table"><table id="{name}"><caption>The caption</caption>'
        f"<thead><tr>{heads}</tr></thead><tbody>{lines}</tbody></table></div>"
    )


def wide_table(columns=30):
    """It has a different number in each cell."""
    head = ["Group", *(f"Neither agree nor disagree, wave {n}" for n in range(columns))]
    cells = [[f"{row + 1},{n:03}.5" for n in range(columns)] for row in range(3)]
    return table(head, [["x" * 200, *row] for row in cells]), [c for row in cells for c in row]
