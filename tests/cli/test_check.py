import pytest

from tests.track.samples import CONE, RING


def test_a_sound_track_is_said_to_be(cli):
    assert cli("check", CONE) == (0, f"{CONE}: Cone is sound.\n", "")


def test_warnings_cite_the_file_and_leave_the_status_at_zero(cli, tmp_path):
    path = tmp_path / "t.yaml"
    path.write_text(CONE.read_text() + "pegs:\n  - at: [60, 0]\n  - at: [60, 20]\n")
    status, out, err = cli("check", path)
    assert (status, out) == (0, f"{path}: Cone is valid, with warnings: pinch 1.\n")
    assert f"warning: {path}:24:5: pegs.0: pinch near [60, 10]" in err


def test_a_launcher_without_room_for_the_usual_field_is_a_warning(cli):
    status, _, err = cli("check", RING, "--set", "launcher.radius=25")
    assert status == 0
    assert "ring launcher fits" in err


def test_faults_have_status_2_and_no_verdict(cli, tmp_path):
    path = tmp_path / "t.yaml"
    path.write_text(CONE.read_text().replace("slope", "slop").replace("430", "yes"))
    status, out, err = cli("check", path)
    assert (status, out) == (2, "")
    assert f"{path}:6:3: " in err
    assert f"{path}:14:10: " in err


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (
            "Food Bonus: 20",
            0,
            "Whirly Derby are sound. They differ from the box:\n  food_bonus is 20",
        ),
        ("races: 8", 0, "They are those of the box."),
        ("races: 3", 0, "r.yaml:1:8: races: the advanced game cannot hide"),
        ("deck: {donut: [1], cheese: [2]}", 0, "with no jelly, no food set can be completed"),
        ("bust_to_middle: yes", 0, "Polar Derby are sound"),
        ("dice: [[green, skate], [blue, pink, white]]", 0, "neither shows orange"),
        ("food_bonsu: 20", 2, "did you mean food_bonus?"),
        ("marbles: 99", 2, "r.yaml:1:10: marbles"),
        ("bears: {red: [1]}", 2, "the game could not end"),
    ],
)
def test_a_rule_file_is_known_by_its_keys(cli, tmp_path, text, status, said):
    (tmp_path / "r.yaml").write_text(text)
    ran = cli("check", tmp_path / "r.yaml")
    assert ran.status == status
    assert said in ran.out + ran.err
