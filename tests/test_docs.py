"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/writing-a-bot.md", "docs/simulating.md"]
)
def test_the_python_examples_run(page, capsys):
    for code in blocks(page, "python"):
        exec(code, {"__name__": "__main__"})
        assert capsys.readouterr().out


def test_the_transcript_in_the_readme_is_real(cli):
    [transcript] = blocks("README.md", "console")
    typed, *shown = transcript.replace("\\\n", "").splitlines()
    run = cli(*shlex.split(typed)[2:])
    assert [line.rstrip() for line in (run.out + run.err).splitlines()] == shown


def test_the_script_on_the_page_of_formats_plays(cli):
    run = cli("play", "--script", "-", "--json", stdin=blocks("docs/formats.md", "text")[0])
    assert (run.status, run.lines[0]["moves"]) == (0, 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in anchors or f"::: {anchor}\n" in target.read_text(encoding="utf-8")
