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
