from whirly.view.tabletop.table import table_names


def test_long_names_are_cut_at_a_word_or_else_with_an_ellipsis():
    names = ["Casual bot 1", "Wilhelmina Maximiliana", "Al Featherstonehaugh", "x" * 40]
    assert table_names(names) == ["Casual bot 1", "Wilhelmina", "Al Featherstone…", "x" * 15 + "…"]


def test_names_that_would_be_alike_stay_whole():
    names = ["Wilhelmina Maximiliana", "Wilhelmina", "Wilhelmina Alexandra"]
    assert table_names(names) == names
