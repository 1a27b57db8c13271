import numpy as np

from whirly.formats.tables import TableFile, csv_bytes, csv_lines


def test_names_stay_text_and_numbers_stay_numbers():
    row = ["=1+1", "Roy, Bob", "a\nb", -3, np.float64(0.1), None]
    assert csv_bytes([row]) == b'\'=1+1,"Roy, Bob",a b,-3,0.1,\n'
    assert csv_lines([[-1e-9, 2]], decimals=2) == b"0.00,2\n"


def test_a_table_written_in_pieces_equals_one_written_whole(tmp_path):
    with TableFile(tmp_path / "t.csv", ["Zoë"]) as table:
        table.add([{"name": "@Ann", "wins": 1}])
        table.add([{"name": "Zoë", "wins": 2}])
        written = table.finish(complete=True).read_bytes()
    assert written == csv_bytes([["name", "wins"], ["@Ann", 1], ["Zoë", 2]])
    assert written.decode() == "\ufeffname,wins\n'@Ann,1\nZoë,2\n"
