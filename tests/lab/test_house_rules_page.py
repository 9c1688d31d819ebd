"""The commands of docs/house-rules.md work, in order, and print what the page shows."""

import re
import shlex
from pathlib import Path


def test_the_page_from_top_to_bottom(cli, root):
    page = (root / "docs" / "house-rules.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page)
    for (kind, text), (next_kind, shown) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if kind == "yaml":
            (written,) = Path("configs").rglob("*.yaml")
            written.write_text(text, encoding="utf-8")
        for line in text.splitlines() if kind == "sh" else ():
            program, *words = shlex.split(line)
            if words[0] in ("simulate", "compare") and next_kind != "text":
                words += ["--games", "1"]
            run = cli(*words, stdin="quit\n")
            assert (program, run.status) == ("playmat", 0), f"{line}\n{run.err}"
            if next_kind == "text":
                assert shown in re.sub(r" +\n", "\n", run.out)
    assert len(Path("hands.csv").read_text().splitlines()) == 1 + 3 * 3
    assert Path("hands.png").is_file()
    assert len(list(Path("games").iterdir())) == 1
