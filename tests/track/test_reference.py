import re
import shlex

from tools.track_reference import PAGE, reference
from whirly.track.load import track_from_text
from whirly.track.warnings import track_warnings


def test_the_reference_is_fresh():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run tools/track_reference.py"


def test_its_examples_work(cli):
    examples = re.findall(r"(?s)```yaml\n(.*?)```", reference())
    assert [track_warnings(track_from_text(text, "mine.yaml")) for text in examples] == [()] * 3
    commands = re.findall(r"(?m)^whirly (.*)", reference())
    assert {cli(*shlex.split(command)).status for command in commands} == {0}
