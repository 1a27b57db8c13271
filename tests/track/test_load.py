import json
import re

import pytest

from tests.track.samples import CONE, SPIRAL, cone
from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError
from whirly.track.catalog import find_track, list_tracks
from whirly.track.load import (
    load_track,
    parse_overrides,
    track_from_record,
    track_from_text,
    with_overrides,
)
from whirly.track.model import track_record

CLEAN = SPIRAL.read_text()
PEG = "  - {at: [95, 0], radius: 4}"


def faults(text):
    with pytest.raises(FaultsError) as raised:
        track_from_text(text, "t.yaml")
    return raised.value.faults


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n"),
        ("  ", "\t"),
        ("  ", "\u00a0\u00a0"),
        ("  slope", "\tslope"),
        (": ", ":\t"),
        (PEG, "\t- at: [95, 0]\n\t\tradius: 4"),
        (PEG, "\t- at: [95, 0]\n\t  radius: 4"),
        (PEG, "\t-\tat: [95, 0]\n\t\tradius: 4"),
        (PEG, "  - {<<: {at: [95, 0], radius: 9}, radius: 4}"),
        ("0.008", "8e-3"),
        ("0.008", "0,008"),
        ("0.2", "0,2"),
        ("0.2", ".2"),
        ("800", "'800'"),
        ("800", "“800”"),
        ("800", "８００"),  # noqa: RUF001
        ("-65", "−65"),
        ("lanes: 2", "lanes: 2.0"),
        ("13", "013"),
        ("kind: cup", "Kind: CUP"),
        ("rolling_resistance", "Rolling Resistance"),
        ("start_radius", "start-radius"),
        ("speed_jitter", "speedJitter"),
        ("hole:\n  radius: 13", "hole:\nwalls:"),
        ("format: 1", "---\nformat: 1"),
        (CLEAN, f"```yaml\n{CLEAN}```\n"),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_files_as_people_type_them_are_the_clean_track(old, new):
    assert track_from_text(changed(old, new), "t.yaml") == load_track(SPIRAL)


@pytest.mark.parametrize("name", ["No", "2024", "null", "010", "1,5"])
def test_a_name_is_always_text(name):
    assert track_from_text(changed("name: Spiral", f"name: {name}"), "t.yaml").name == name


def test_an_untitled_track_takes_its_files_name():
    assert track_from_text(changed("name: Spiral", ""), "a/Big Top.yaml").name == "Big Top"


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("slope", "slpoe", "6:3", "did you mean slope?"),
        ("launcher:", "lancher:", "14:1", "did you mean launcher?"),
        ("  lanes: 2\n  speed_jitter: 0.05", "lanes: 2", "19:1", "move it under launcher"),
        ("  lanes: 2", "  lanes: 2\n  Lanes: 1", "20:3", "duplicate key, first given on line 19"),
        ("800", "yes", "18:10", "must be a number"),
        ("800", ".nan", "18:10", "finite"),
        ("800", "-.inf", "18:10", "finite"),
        ("800", "1e999", "18:10", "too large"),
        ("800", "1,200", "18:10", "write 1200 or 1.200"),
        ("800", "800 mm/s", "18:10", "leave out the unit"),
        ("800", "", "18:9", "has no value"),
        ("  speed: 800\n", "", "14:1", "`speed: 430`"),
        ("radius: 4}", "radius: -4}", "13:27", "negative"),
        ("radius: 4}", "radius: 4,5}", "13:27", "write 4.5"),
        ("[95, 0]", "[95,5, 0]", "13:10", "write 95.5"),
        ("radius: 8\n", "radius: 8\n  radius_tolerance: 2\n", "23:21", "at most 0.9"),
        ("radius: 13", "radius: 7", "22:11", "wider than the hole"),
        ("radius: 248", "radius: 255", "16:11", "lower it to 252"),
        ("radius: 248", "radius: 208", "16:11", "in a spiral, spirals.0"),
        ("radius: 248", "radius: 10", "16:11", "over the hole"),
        ("lanes: 2", "lanes: 3", "19:10", "use at most 2 lanes"),
        ("format: 1", "format: 4", "2:9", "newer"),
        ("format: 1", "time_limit: 601", "2:13", "at most 600"),
        ("name: Spiral", 'name: "a\\nb"', "3:7", "one line"),
        ("radius: 13", "radius:13", "9:3", "space after each colon"),
        ("turns: 2", "turns: 0", "11:49", "cannot be 0"),
        ("turns: 2", "turns: 1e307", "10:1", "100,000 wall segments"),
        ("  slope: 0.2\n", "", "4:1", "add `slope: 0.2`"),
        ("slope: 0.2", "slope: 0.2\n  profile: [[13, 0], [99, 9]]", "7:12", "never both"),
        ("slope: 0.2", "profile: [[13, 0]]", "6:12", "at least 2"),
        ("slope: 0.2", "profile: [[13, 0], [13, 5]]", "6:22", "share the radius"),
        ("slope: 0.2", "profile: [[13, 0], [90, 9], [50, 5]]", "6:31", "out of order"),
        ("slope: 0.2", "profile: [[13, 0], [14, 90]]", "6:22", "gentler"),
        ("slope: 0.2", "profile: [[13, 0], [99, x]]", "6:27", "must be a number"),
        ("radius: 8\n", "radius: 0.1\n", "18:10", "too fast"),
    ],
)
def test_each_mistake_is_one_fault_with_its_place_and_cure(old, new, place, words):
    (fault,) = faults(changed(old, new))
    assert fault.where == f"t.yaml:{place}"
    assert words in fault.message


def test_a_tolerance_counts_toward_a_marbles_width():
    with pytest.raises(FaultsError, match=r"with its tolerance.* wider than the hole"):
        cone(marble__radius=11, marble__radius_tolerance=0.2, launcher__radius=130)


def test_faults_of_every_sort_come_at_once_in_the_files_order():
    text = changed("slope", "slop").replace("800", "yes").replace("radius: 13", "radius: 7")
    text = text.replace("radius: 248", "radius: 300").replace("mass: 43", "mass: -1")
    assert [fault.key for fault in faults(text)] == [
        "surface", "launcher.radius", "launcher.speed", "marble.radius", "thunderball.mass",
    ]  # fmt: skip


def test_a_fault_on_the_track_has_a_position():
    (fault,) = faults(changed("radius: 248\n  angle: -65", "radius: 300\n  angle: 0"))
    assert fault.position == (300, 0)


def test_the_limits_on_parts_are_exact():
    base = CONE.read_text()
    pegs = base + "pegs: [&p {at: [50, 0]}" + ", *p" * 4999
    assert len(track_from_text(pegs + "]", "t").pegs) == 5000
    assert "5,001 parts" in faults(pegs + ", *p]")[0].message
    walls = base + "walls: [&w {points: [" + "[1,2],[3,4]," * 501 + "]}" + ", *w" * 99 + "]"
    assert "100,000 wall segments" in faults(walls)[0].message
    (fault,) = faults(base + "walls:\n  - points: [" + "[1,2],[3,4]," * 50_001 + "]")
    assert (fault.where, "with 100,001" in fault.message) == ("t.yaml:23:1", True)


def test_too_many_points_are_refused_before_any_is_read():
    walls = "walls:\n  - points: [" + "[a,b]," * 12_000 + "]\n"
    spirals = "spirals: [{start_radius: 99, end_radius: 50, turns: 400}]"
    (fault,) = faults(CONE.read_text() + walls + spirals)
    assert "100,000 wall segments" in fault.message
    (fault,) = faults(changed("slope: 0.2", "profile: [" + "[a,b]," * 12_000 + "]"))
    assert "12,000 points are over the limit of 1,000" in fault.message


@pytest.mark.parametrize("entry", list_tracks(), ids=lambda entry: entry.name)
def test_a_records_track_loads_again(entry):
    record = track_record(load_track(entry.path, overrides={"name": "Zoë 😀"}))
    assert track_record(track_from_record(record)) == record
    assert track_record(track_from_text(json.dumps(record, indent="\t"), "t.json")) == record


def test_set_is_as_forgiving_as_a_file_and_reaches_keys_left_out():
    settings = ["Surface.Slope = 0,25", "marble.mass-tolerance=1e-1", "pegs[0].at.1=5", "name=a: b"]
    track = load_track(SPIRAL, overrides=parse_overrides(settings))
    assert (track.surface.slope, track.marble.mass_tolerance) == (0.25, 0.1)
    assert (track.pegs[0].at, track.name) == ((95, 5), "a: b")


def test_set_is_applied_before_the_track_is_checked(tmp_path):
    (tmp_path / "t.yaml").write_text(changed("radius: 13", "radius: 7"))
    assert load_track(tmp_path / "t.yaml", overrides={"hole.radius": 13}) == load_track(SPIRAL)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("hole.radius", "needs a key and a value"),
        ("hole.radus=3", "--set hole.radus=3: unknown key 'radus'; did you mean hole.radius?"),
        ("hole.radius=5", "--set hole.radius=5: marble.radius: the marble"),
        ("hole.radius=nan", "--set hole.radius=nan: hole.radius: must be a finite"),
        ("hole.radius=", "has no value"),
        ("hole=3", "must be a block"),
        ("hole.radius.x=3", "single value"),
        ("pegs.1.radius=3", "no pegs.1: the file has only 1"),
        ("pegs.-1.radius=3", "number its item from 0"),
        ("pegs.0.at.2=3", "has 2 values"),
        ("pegs=[{", "--set pegs=[{: not valid YAML"),
        ("surface.profile.0=[1, 2]", "needs at least 2"),
    ],
)
def test_a_bad_setting_is_blamed(setting, words):
    with pytest.raises(WhirlyError, match=re.escape(words)):
        load_track(SPIRAL, overrides=parse_overrides([setting]))


@pytest.mark.parametrize("other", ["hole.radius=15", "Hole.Radius=15"])
def test_a_key_cannot_be_set_to_two_values(other):
    with pytest.raises(WhirlyError, match="twice"):
        load_track(CONE, overrides=parse_overrides(["hole.radius=14", other]))


def test_with_overrides_makes_a_checked_copy():
    track = cone()
    assert with_overrides(track, {}) == track
    assert with_overrides(track, {"launcher.lanes": 1}).launcher.lanes == 1
    with pytest.raises(FaultsError, match="must be a number"):
        with_overrides(track, {"hole.radius": True})


@pytest.mark.parametrize(("saved", "typed"), [("café", "Cafe\u0301"), ("cafe\u0301", "café")])
def test_a_tracks_name_is_found_however_its_accents_are_composed(user_home, saved, typed):
    (user_home / "tracks").mkdir()
    (mine := user_home / "tracks" / f"{saved}.yaml").write_text(CLEAN)
    assert find_track(typed).samefile(mine)


def test_a_shipped_track_never_hides_a_saved_one_of_its_name(user_home):
    (user_home / "tracks").mkdir()
    (mine := user_home / "tracks" / "Alpine.yaml").write_text(CLEAN)
    assert find_track("alpine") == mine


def test_tracks_are_found_by_path_then_by_name(user_home, tmp_path, monkeypatch):
    (user_home / "tracks").mkdir()
    (mine := user_home / "tracks" / "my-bowl.yaml").write_text(CLEAN)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic").mkdir()
    (tmp_path / "ring").write_text(CLEAN)
    assert (list_tracks()[0].name, list_tracks()[-1].shipped) == ("speedway", False)
    assert find_track("My Bowl") == mine
    assert load_track("classic").name == "Classic"
    assert load_track("ring").name == "Spiral"
    with pytest.raises(WhirlyError, match=r"did you mean speedway\?"):
        find_track("speedwy")
    with pytest.raises(WhirlyError, match="folder"):
        find_track(tmp_path)
