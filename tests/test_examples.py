import ast
import json
from pathlib import Path

import whirly

NOTEBOOK = Path(__file__).parents[1] / "examples" / "fair-bowl.ipynb"
QUICK = {"MARBLES": 4, "RACES": 10, "EFFORT": {"trials": 6, "races": 10}, "WORKERS": 1}


def test_the_notebook_runs_and_every_step_shows_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, shown = {}, []
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["metadata"].get("tags") == ["parameters"]:
            exec(source, names)
            assert QUICK.keys() <= names.keys()
            names |= QUICK
        elif cell["cell_type"] == "code":
            *steps, last = map(ast.unparse, ast.parse(source).body)
            exec("\n".join(steps), names)
            value = eval(last, names)
            shown.append((getattr(value, "_repr_html_", None) or value._repr_svg_)())
    assert all("svg" in each for each in shown)
    assert whirly.load_track("fair-bowl.yaml") == names["tuned"].track != names["cone"]
    assert not whirly.check("fair-bowl.yaml").warnings
