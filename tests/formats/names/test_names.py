"""Lists as text. Each expected list is written in brief: "Ann*3 | Bob"."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Answers, Entry, ListError
from whirly.formats.names.read import MOST_NAMES, MOST_TICKETS, parse_list
from whirly.racing.field import MAX_MARBLES, Entrant, field_options, make_field

seeded = settings(derandomize=True, deadline=None, max_examples=150)
SCHOOL = "Riverside Primary School Year 4"


def brief(read):
    return " | ".join(e.name + f"*{e.tickets}" * (e.tickets > 1) for e in read.entries)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\nBo", "Ann | Bo"),
        ("\r\n  Ann \r\r\n\tBo\u00a0\u2028Cy\n\n", "Ann | Bo | Cy"),
        ("Ann*3\nBo * 2\nCy×1", "Ann*3 | Bo*2 | Cy"),
        ("李\uff0a\uff12", "李*2"),
        ("M*A*S*H\n5*\nAnn*2*1\n007", "M*A*S*H | 5* | Ann*2 | 007"),
        ('"Smith, Ann"\n"Bo ""Ace"" Li"\n""\n"Cy*2"', 'Smith, Ann | Bo "Ace" Li | Cy*2'),
        ('"Ann\nSmith"\nBo', "Ann Smith | Bo"),
        ('"Ace" Li\nSmith, Ann', '"Ace" Li | Smith, Ann'),
        ('"Ace Li\nSmith, Ann\nCy', '"Ace Li | Smith, Ann | Cy'),
        ("sep=;\nAnn;;\n;;\n;Bo;", "Ann | Bo"),
        ("Zoe\u0308\u200b\n#1 fan", "Zoë | #1 fan"),
        ("```text\nAnn\n```", "Ann"),
        ("Name*1\nAnn", "Name | Ann"),
        ("Smith, Ann\nJones, Bob\n", "Smith, Ann | Jones, Bob"),
        ("Smith, Ann, Jr.\nJones, Bob*2", "Smith, Ann, Jr. | Jones, Bob*2"),
        ("Player, Gary\nCount, Basie", "Player, Gary | Count, Basie"),
        ("1. FC Köln\n1. FC Union", "1. FC Köln | 1. FC Union"),
        ("1. FC Köln\n1. FC Union\n2. Liga", "1. FC Köln | 1. FC Union | 2. Liga"),
        ("Big Name, The\nKinks, The", "Big Name, The | Kinks, The"),
        ("Suriname\nAC/DC\n24/7", "Suriname | AC/DC | 24/7"),
        ("No Name\nNameless\nTeam", "No Name | Nameless | Team"),
        ("=1+1\nZoë", "=1+1 | Zoë"),
        ("שועל\nنمر صغير\nकिशमिश\nน้ำผึ้ง\n👨‍👩‍👧", "שועל | نمر صغير | किशमिश | น้ำผึ้ง | 👨‍👩‍👧"),
        (f"{SCHOOL} Otters\n{SCHOOL} Herons", f"{SCHOOL} Otters | {SCHOOL} Herons"),
    ],
)
def test_a_name_on_each_line(text, names):
    read = parse_list(text)
    assert (brief(read), read.notes) == (names, ())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Ann\n2. Bob\n3. Cy\n", "Ann | Bob | Cy"),
        ("1) Smith, Ann*2\n3) Bob", "Smith, Ann*2 | Bob"),
        ("1 Ann\n2 Bob\n3 Cy", "Ann | Bob | Cy"),
        ("1,Ann,a@example.org\n2,Bob,b@example.org", "Ann | Bob"),
        ("- Ann\n• Bob", "Ann | Bob"),
        ("Otter*2,Heron*2,Lynx*2\n", "Otter*2 | Heron*2 | Lynx*2"),
        ("Ann, Bob, Cy,\nDee, Eve, Flo\n", "Ann | Bob | Cy | Dee | Eve | Flo"),
        ('Names: Ann; "Roy; Bob"; and Cy', "Ann | Roy; Bob | Cy"),
        ("李雷\u3001韩梅\uff0c王五", "李雷 | 韩梅 | 王五"),
        ("Class 4B raffle,\nName,Tickets\nAnn,3\nBob,2\n", "Ann*3 | Bob*2"),
        ("Tournament names, 2026\n\nPlayer;Entries\nRoy, Bob;2,0", "Roy, Bob*2"),
        ("name,count\nAnn,3\nBob,\nCy,2\n", "Ann*3 | Bob | Cy*2"),
        ("Name,Email\nAnn,ann@example.org\nBob,\nCy,cy@example.org\n", "Ann | Bob | Cy"),
        ("No.\tStudent_Name\tQuantity\n7\tAnn\t2\n\t\t\n8\tBob", "Ann*2 | Bob"),
        ("Last name,First name,Ticket numbers\nLee,Ann,41", "Ann Lee"),
        ("Time,What is your name?,How many tickets?\n10:00,Ann,2", "Ann*2"),
        ("| Name | Tickets |\n|---|---|\n| Ann | 2 |", "Ann*2"),
        ("Name   Tickets\nAnn Lee  3", "Ann Lee*3"),
        ("Team,Tickets\nRiver,2\nTeam,Tickets\nMarsh,1", "River*2 | Marsh"),
        (",Name\n0,Ann\n1,Bob*2", "Ann | Bob*2"),
    ],
)
def test_numbers_commas_and_tables(text, names):
    read = parse_list(text)
    assert (brief(read), read.notes) == (names, ())


@pytest.mark.parametrize(
    ("text", "names", "doubt"),
    [
        ("Student Name\nAnn\nBob\n", "Ann | Bob", "Line 1: took 'Student Name' for a heading"),
        ("Horse name\nAnn\nBob", "Ann | Bob", "took 'Horse name' for a heading"),
        ("Big Name:\nAnn\nBob", "Ann | Bob", "took 'Big Name:' for a heading"),
        ("Big Name\nAnn\nBob", "Big Name | Ann | Bob", "Line 1: 'Big Name' will race"),
        ("cool_name\nann_99", "cool_name | ann_99", "will race"),
        ("Say My Name\nAnn", "Say My Name | Ann", "will race"),
        ("Name of the Rose\nEmma", "Name of the Rose | Emma", "will race"),
        ("Raffle\n\nName\nAnn", "Ann", "'Name' for a heading"),
        ("Class 4B\n1. Ann\n2. Bob", "Ann | Bob", "'Class 4B' for a heading"),
        ("Ann, Bob, Cy and Di", "Ann | Bob | Cy | Di", "for several names"),
        ("Name,Tickets\nAnn,2\nBob,0\nCy,0", "Ann*2", r"Line 3: 'Bob' has 0 .*\(and 1 more"),
        ("Name,Tickets\nAnn,2\n,3", "Ann*2", "Line 3: this row has no name"),
        ("Name,Tickets\nAnn,2\nTotal,2", "Ann*2", "is not a person"),
        ("Name,Colour\nAnn,plaid", "Ann", "'plaid' is not a colour"),
        ("Name,Emoji\nAnn,fox", "Ann", "'fox' is not an emoji"),
        ("Name,Photo\nAnn,https://example.org/a.png", "Ann", "save it beside the list"),
        ("Otter/5\nVole", "Otter/5 | Vole", "/5 in 'Otter/5' means nothing here"),
    ],
)
def test_what_is_left_out_is_mentioned(text, names, doubt):
    read = parse_list(text)
    assert brief(read) == names
    assert re.search(doubt, str(read.notes[0]))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n\n", "no names"),
        ("Name,Tickets\n", "no names"),
        ("Ann\nBo*0", "Line 2: 'Bo' needs a whole number"),
        ("Ann*-2", "whole number"),
        ("Ann*1,5", "whole number"),
        ("Name;Tickets\nAnn;1.000", "Line 2: 'Ann' needs a whole number of tickets"),
        ("Name,Tickets\nAnn*2,3", "a count, and tickets too"),
        ("Name,Tickets\nSmith, Ann,3", "Line 2: .* more cells than there are headings"),
        ('Name,Tickets\n"Ann,3\nBob,2', "never closed"),
        ("*3", "needs a name"),
        ("Otter/5\nHeron*2/3\nLynx/3*2\nVole\n", "Line 2: /3 in .* means nothing here"),
        ("Ann*" + "9" * 100, "over 500 marbles"),
        ("Ann\n" * 501, "Line 501: this makes over 500"),
        ("Ann," * 501, "over 500"),
        ("x" * 201, "200 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_line_and_the_cause(text, complaint):
    with pytest.raises(WhirlyError, match=complaint):
        parse_list(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "Pupil name,Parent name,Tickets\nAnn,Eve,2",
            {"Pupil name": "Ann*2", "Parent name": "Eve*2"},
        ),
        (
            "Ann\tLee\nBob\tRoy",
            {"1": "Ann | Bob", "2": "Lee | Roy", "all": "Ann | Lee | Bob | Roy"}
            | {
                "lines": "Ann Lee | Bob Roy",
                "1+2": "Ann Lee | Bob Roy",
                "Ann": "Bob",
                "Lee": "Roy",
            },
        ),
    ],
)
def test_where_the_names_could_be_anywhere_each_column_is_offered(text, readings):
    with pytest.raises(ListError, match="--column") as raised:
        parse_list(text)
    assert "--" not in raised.value.in_window
    offered = [key for (key,) in raised.value.choices]
    assert {key: brief(parse_list(text, Answers(key))) for key in offered} == readings


@pytest.mark.parametrize(
    ("column", "names"), [("horse", "Dobbin*2"), ("2", "Dobbin*2"), ("Name+Horse", "Ann Dobbin*2")]
)
def test_a_column_is_named_by_heading_or_number(column, names):
    assert brief(parse_list("Name,Horse,Tickets\nAnn,Dobbin,2", Answers(column))) == names


@pytest.mark.parametrize("text", ["Horse\nDobbin", "Derby\nRider,Horse\nAnn,Dobbin"])
def test_any_heading_is_one_once_it_is_named(text):
    assert brief(parse_list(text, Answers("Horse"))) == "Dobbin"
    with pytest.raises(WhirlyError, match=r"no (column )?'Pony'"):
        parse_list(text, Answers("Pony"))


def test_teams_and_looks_reach_the_field_and_its_record():
    read = parse_list(
        "Name,Team,Tickets,Color,Emoji\r\nOtter,River,2,Light Blue,\r\n"
        "Heron,Marsh,1,1E90FF,🪶\r\nLynx,river,1,,\r\nVole,,1,,\r\n"
    )
    assert read.summary == "4 names, 5 tickets, 2 teams"
    field = make_field(read.entries)
    assert field.teams == {"River": 3, "Marsh": 1, "Vole": 1}
    assert field.entrants[1] == Entrant("Otter 2", "River", "lightblue")
    assert field_options(field)["marbles"][2:4] == [
        {"name": "Heron", "team": "Marsh", "colour": "#1e90ff", "emoji": "🪶"},
        {"name": "Lynx", "team": "River"},
    ]


def test_a_draw_takes_twenty_thousand_tickets_and_a_race_its_own_limit():
    assert MOST_NAMES == MAX_MARBLES
    read = parse_list("Otter*19999\nVole", most=MOST_TICKETS)
    assert read.entries == (Entry("Otter", 19_999), Entry("Vole"))
    with pytest.raises(WhirlyError, match="Line 2: this makes over 20,000 tickets"):
        parse_list("Otter*19999\nVole*2", most=MOST_TICKETS)
    with pytest.raises(WhirlyError, match="1 to 500 marbles"):
        make_field(read.entries)


def test_repeated_names_stay_distinct():
    entrants = make_field(parse_list("Ann\nAnn\nAnn 1\nBo*2").entries).entrants
    assert len({entrant.name for entrant in entrants}) == 5


@seeded
@given(
    st.lists(
        st.tuples(
            st.from_regex(r"[A-ZЖ李]([é\"',;]? ?[bж雷]){0,5}", fullmatch=True), st.integers(1, 9)
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(",;\t|"),
)
def test_a_spreadsheet_s_table_reads_back(rows, quoting, line_end, separator):
    sheet = io.StringIO(newline="")
    writer = csv.writer(sheet, quoting=quoting, lineterminator=line_end, delimiter=separator)
    writer.writerows([("Name", "Tickets"), *rows])
    assert parse_list(sheet.getvalue()).entries == tuple(Entry(*row) for row in rows)


PIECES = [*'Ab *×-.09²",;|/\t\n\n\r\x00\x1c\x85\u200b\ud800', "Name", "Team", "Tickets", " and "]
PIECES += ["a@example.org", "<", ">", "Status", "Refunded", "Email", "1", "\n\n"]


@seeded
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([None, None, "2", "all", "lines", "Name"]),
)
def test_any_text_gives_a_field_or_a_message(text, column):
    try:
        read = parse_list(text, Answers(column))
    except WhirlyError as error:
        assert str(error).startswith(("Line", "The list")) and "a@example" not in str(error)
    else:
        entrants = make_field(read.entries).entrants
        assert len({entrant.name for entrant in entrants}) == read.tickets
