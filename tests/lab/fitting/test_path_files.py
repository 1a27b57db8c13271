import numpy as np
import pytest

from tests.formats.names.workbooks import write_xlsx
from whirly.errors import WhirlyError, WhirlyWarning
from whirly.lab.fitting.path_files import read_paths
from whirly.lab.fitting.units import settle_unit

TIMES = np.arange(40) / 30
ROWS = np.column_stack([TIMES, 0.13 * np.cos(5 * TIMES), 0.13 * np.sin(5 * TIMES)]).round(6)


def table(heading, row):
    return heading + "".join(row.format(t=t, x=x, y=y) + "\n" for t, x, y in ROWS)


LOGGER_PRO = (
    '"VideoAnalysis: Time (s)","VideoAnalysis: X (m)","VideoAnalysis: Y (m)",'
    '"VideoAnalysis: X Velocity (m/s)","VideoAnalysis: Y Velocity (m/s)"\n'
)
LOGGER_PRO_TEXT = (
    "Vernier Format 2\nbowl.cmbl\nVideoAnalysis\n"
    "Time\tX\tY\tX Velocity\nt\tx\ty\tvx\ns\tm\tm\tm/s\n\n"
)
CAPSTONE = (
    "Time (s) Run #1;x-Position, Object #1 (m) Run #1;y-Position, Object #1 (m) Run #1;"
    "x-Velocity, Object #1 (m/s) Run #1\n"
)
PLAIN = table("t,x,y\n", "{t},{x},{y}")
FORMS = {
    "tracker": table("mass A\nt\tx\ty\n", "{t:.6E}\t{x:.6E}\t{y:.6E}"),
    "decimal commas": table("mass A;;\nt;x;y\n", "{t};{x};{y}").replace(".", ","),
    "decimal commas and tabs": table("t\tx\ty\n", "{t:.6E}\t{x}\t{y}").replace(".", ","),
    "quoted decimal commas": table("t,x,y\n", '"{t}","{x}","{y}"').replace(".", ","),
    "more columns": table("frame,Y (m),vx,Time [s],X (m),\n", "7,{y},,{t},{x},"),
    "spaces": table("t (s)  x (m)  y (m)\n", " {t}   {x}  {y}"),
    "no headings": table("", "{t};{x};{y}"),
    "a row of units": table("t,x,y\ns,m,m\n", "{t},{x},{y}"),
    "Logger Pro": table(LOGGER_PRO, "{t},{x},{y},0.1,0.2"),
    "Logger Pro's text": table(LOGGER_PRO_TEXT, "{t}\t{x}\t{y}\t0.1"),
    "an unused series": table("Time (s),X (m),Y (m),X 2 (m),Y 2 (m)\n", "{t},{x},{y},,"),
    "Capstone": table(CAPSTONE, "{t};{x};{y};0.1"),
    "velocities first": table("t,x_velocity,y velocity,x,y\n", "{t},1,2,{x},{y}"),
    "typeset minus": PLAIN.replace(",-", ",−"),
    "missed frames": PLAIN + "2.0,,\n2.1,NaN,NaN\n2.2\n\n2.3,#N/A,0.1\n",
    "totals": PLAIN + "Total,1.5,2.5\n",
    "backwards": "t,x,y\n" + "\n".join(reversed(PLAIN.splitlines()[1:])),
    "trace": table("time,name,x,y,vx,vy,stage\n", "{t},Ann,{x},{y},1,2,1") + "9,Ann,1,1,1,1,2\n",
}


def read(tmp_path, text, encoding="utf-8"):
    (file := tmp_path / "run.csv").write_text(text, encoding=encoding)
    return read_paths(file)


@pytest.mark.parametrize("form", FORMS)
def test_every_usual_form_gives_the_same_path(tmp_path, form):
    [path] = read(tmp_path, FORMS[form])
    assert np.column_stack([path.times, path.points]) == pytest.approx(ROWS)


def test_excels_unicode_text_is_read(tmp_path):
    [path] = read(tmp_path, FORMS["tracker"], "utf-16")
    assert path.points == pytest.approx(ROWS[:, 1:])


def test_a_workbook_gives_the_same_path_and_its_other_sheets_are_mentioned(tmp_path):
    run = [["mass A"], ["t", "x", "y"], *ROWS.tolist(), [2.0, "", ""]]
    sheets = {"Notes": [["Filmed from above"]], "First": run, "Second": run}
    write_xlsx(file := tmp_path / "runs.xlsx", sheets)
    with pytest.warns(WhirlyWarning, match="read only the sheet 'First'"):
        [path] = read_paths(file)
    assert np.column_stack([path.times, path.points]) == pytest.approx(ROWS)


def test_masses_side_by_side_are_a_path_each(tmp_path):
    first, second = read(
        tmp_path, table("#multi:\n,mass A,,mass B\nt,x,y,x,y\n", "{t},{x},{y},{y},{x}")
    )
    assert first.points == pytest.approx(second.points[:, ::-1])


def test_each_data_set_keeps_its_own_clock(tmp_path):
    headings = ",".join(f"Run {n}:{key}" for n in (1, 2) for key in ("Time(s)", "X(m)", "Y(m)"))
    first, second = read(tmp_path, table(headings + "\n", "{t},{x},{y},1{t},{x},{y}"))
    assert second.times == pytest.approx(first.times + 10)


def test_inches_are_read_and_pixels_refused(tmp_path):
    [inches] = read(tmp_path, table("t,X (inches),Y (inches)\n", "{t},{x},{y}"))
    assert settle_unit(inches, None, 4) == "in"
    [pixels] = read(tmp_path, table("t,x_px,y_px\n", "{t},{x},{y}"))
    with pytest.raises(WhirlyError, match="the unit is pixels"):
        settle_unit(pixels, None, 150)


@pytest.mark.parametrize(
    "headings",
    [
        "t (ms),x (cm),y (cm)",
        "VideoAnalysis: Time (ms),VideoAnalysis: X (cm),VideoAnalysis: Y (cm)",
        "t\uff08ms\uff09,x\uff08cm\uff09,y\uff08cm\uff09",
        "Time,X,Y\nt,x,y\nms,cm,cm",
        "time [milliseconds],x in centimetres,y/cm",
    ],
)
def test_headings_give_the_units(tmp_path, headings):
    [path] = read(tmp_path, table(headings + "\n", "{t},{x},{y}"))
    assert path.unit == "cm"
    assert path.times == pytest.approx(ROWS[:, 0] / 1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no columns headed t, x and y"),
        ("t,x,y\n0,1,2\n", "too few frames"),
        (PLAIN.replace("0.1,", "0.1,1O", 1), r"run.csv:5: x must be a plain number"),
        (PLAIN.replace(".", ","), "if the commas are decimal"),
        (PLAIN + "0.1,5,5\n", "two positions at the time 0.1"),
        ("t,x,y\n" + "".join(f"{i},{i},0\n" for i in range(30)), "give seconds, not frames"),
        (table("time,name,x,y\n", "{t},Ann,{x},{y}\n{t},Bob,{y},{x}"), "--marbles 1"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(WhirlyError, match=cause):
        read(tmp_path, text)


def test_the_bowls_size_settles_the_unit_and_exposes_a_wrong_one(tmp_path):
    [path] = read(tmp_path, PLAIN)
    assert settle_unit(path, None, 150) == settle_unit(path, "m", 150) == "m"
    with pytest.raises(WhirlyError, match=r"unit looks wrong.*try --unit m,"):
        settle_unit(path, "cm", 150)
    with pytest.raises(WhirlyError, match=r"unit looks wrong.*calibrate"):
        settle_unit(path, None, 20)
