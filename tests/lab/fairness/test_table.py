import io

import pandas
import pytest

from whirly.formats.tables import text_cell

MISREAD = ["=cmd|' /C calc'!A0", "+1", "-x", "@SUM(A1)", " =1", "NA", "null", "None", "#N/A"]
MISREAD += ["nan", "007", "1e5", "TRUE", "inf", "1/2", "May 1", "3 pm", "50%", "'quoted"]
PLAIN = ["red 1", "marble 12", "May", "3 Amigos", "Nancy", 'Smith, "Jo"', "Zoë", "青"]


@pytest.mark.parametrize("name", MISREAD + PLAIN)
def test_a_name_stays_text_and_is_marked_only_if_it_must_be(name):
    table = pandas.read_csv(io.StringIO(f"name,slot\n{text_cell(name)},1\n"))
    assert table["name"][0] == ("'" + name if name in MISREAD else name)
