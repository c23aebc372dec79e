"""What the README and the docs show is run, page by page, in a copy of the examples.

A YAML block that starts with `# NAME.yaml` is saved under that name. A block that needs what a
test cannot have, such as a cluster, is preceded by the line `<!-- not run -->`.
"""

import os
import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml
from markdown_it import MarkdownIt

import logitreport
from logitreport.cli import run
from logitreport.spec.loading import load_spec

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MARKDOWN = MarkdownIt("commonmark").enable("table")
FILE_COMMANDS = {"mkdir": os.mkdir, "cd": os.chdir, "cp": shutil.copy}
# These install the package, run the tests or the benchmarks, or need R.
NOT_RUN = {"python", "python3", "pip", "pytest", "Rscript", "dask"}


def blocks(page):
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    return [
        (token.info, token.content)
        for before, token in pairwise(tokens)
        if token.type == "fence" and before.content.strip() != "<!-- not run -->"
    ]


def run_line(line, capsys):
    """Returns what the commands printed."""
    printed = ""
    for command in line.split("&&"):
        command, _, target = command.partition(" > ")
        program, *arguments = shlex.split(command, comments=True) or ["python"]
        program = program.removeprefix(".venv/bin/")
        if program == "logitreport":
            assert run(arguments) == 0, (line, capsys.readouterr().err)
            printed += capsys.readouterr().out
        elif program not in NOT_RUN:
            FILE_COMMANDS[program](*arguments)
        if target:
            Path(target.strip()).write_text(printed, "utf-8")
    return printed


def run_session(text, capsys):
    for step in re.split(r"(?m)^\$ ", text)[1:]:
        line, _, shown = step.partition("\n")
        assert " ".join(shown.split()) in " ".join(run_line(line, capsys).split())


def run_yaml(text):
    keys = yaml.load(text, yaml.BaseLoader)
    if named := re.match(r"# (\S+\.yaml)\n", text):
        Path(named[1]).write_text(text, "utf-8")
    elif {"data", "formula", "family"} <= keys.keys():
        logitreport.build(keys, formats=["html"])
    else:
        load_spec({"data": "a.csv", "formula": "y ~ x", "family": "binary"} | keys)


def run_template(name, text):
    def report(**keys):
        spec = yaml.safe_load(Path("specs/penicillin.yaml").read_text("utf-8"))
        built = logitreport.build(spec | {"data": "penicillin.csv", **keys}, formats=["html"])
        # The appendix quotes the spec and names the templates, whether or not they have an effect.
        markup = (built.folder / "report.html").read_text("utf-8")
        return re.sub(r'(?s)<section[^>]* id="appendix".*</section>', "", markup)

    folder = Path(name.partition(".")[0])
    folder.mkdir()
    (folder / name).write_text(text, "utf-8")
    assert report(template=str(folder)) != report()


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The examples, and the files that the pages take the reader to have."""
    for folder in ("specs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    shutil.copy("examples/data/penicillin.csv", ".")
    Path("new.csv").write_text("Dose\n0.3\n", "utf-8")
    logitreport.build("specs/penicillin.yaml", formats=["html"])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_what_a_page_shows_works(page, clone, capsys):
    names = {"logitreport": logitreport}
    for language, text in blocks(page):
        if language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                run_line(line, capsys)
        elif language == "console":
            run_session(text, capsys)
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif page.name == "templates.md":
            run_template({"yaml": "sentences.yaml", "jinja": "report.html.j2"}[language], text)
        elif language == "yaml":
            run_yaml(text)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", MARKDOWN.render(page.read_text("utf-8")))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", one).lower().replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    markup = MARKDOWN.render(page.read_text("utf-8"))
    broken = []
    for link in map(urlsplit, re.findall(r'<(?:a href|img src)="([^"]+)"', markup)):
        target = page.parent / link.path if link.path else page
        is_found = target.exists() and (not link.fragment or link.fragment in anchors(target))
        if not link.scheme and not is_found:
            broken.append(link.geturl())
    assert broken == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_ci_runs_the_readme_s_test_command():
    (command,) = (text.strip() for _, text in blocks(PAGES[0]) if "pytest" in text)
    assert command in (ROOT / ".ci/run").read_text("utf-8")
