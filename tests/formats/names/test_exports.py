"""Lists as programs export them. Each has one plain reading, or raises the questions given."""

import re
from dataclasses import replace

import pytest

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Answers, ListError
from whirly.formats.names.read import parse_list

PLAIN = {
    "a gradebook with its teacher's preview": (
        "Last Name,First Name,Username\nOtter,Sea,so\nOwl_PreviewUser,Barn,bo_previewuser\n",
        "Sea Otter",
    ),
    "a list of teachers": ("Teacher name,Room\nOwl,B4\nFox,C2\n", "Owl | Fox"),
    "zoom, with its summary": (
        "Meeting ID,Topic,Start Time,User Email,Duration (Minutes),Participants\n"
        "8123,Quiz,03/04/2026 06:00:02 PM,host@example.org,62,2\n\n"
        "Name (Original Name),User Email,Total Duration (Minutes),Guest\n"
        "Otter,otter@example.org,61,No\nHeron,,58,Yes\n",
        "Otter | Heron",
    ),
    "zoom, whose summary names the host": (
        "Topic,Type,ID,User Name,User Email,Start time,Participants,\n"
        "Quiz,Meeting,812 3,Badger,host@example.org,03/04/2026 06:00:02 PM,2,\n\n"
        "Name (original name),Email,Total duration (minutes),Guest\n"
        "Otter,,61,No\nheron@example.org,,58,Yes\n",
        "Otter | heron",
    ),
    "zoom, in German": (
        "Meeting-ID;Thema;Teilnehmer\n8123;Quiz;2\n\nName (Originalname);Benutzer-E-Mail;Dauer\n"
        "Otter;o@example.org;61\nReiher;r@example.org;58\n",
        "Otter | Reiher",
    ),
    "teams": (
        "1. Summary\nMeeting title\tQuiz\nAttended participants\t2\nStart time\t3/4/26, 6:00 PM\n\n"
        "2. Participants\nName\tFirst Join\tEmail\tParticipant ID (UPN)\tRole\n"
        "Otter\t3/4/26, 6:00 PM\to@example.org\to@example.org\tOrganizer\n"
        "Heron (Guest)\t3/4/26, 6:01 PM\t\t\tAttendee\n\n"
        "3. In-Meeting Activities\nName\tJoin Time\tEmail\nOtter\t6:00\to@example.org\n"
        "Otter\t6:20\to@example.org\n\n4. Meeting Engagement\nName\tEngagement Type\tTime\n"
        "Otter\tSent reaction\t6:05\n",
        "Otter | Heron (Guest)",
    ),
    "meet": (
        "First name,Last name,Email,Duration,Time joined,Time exited\n"
        "Sea,Otter,o@example.org,1 hr,6:00 PM,7:00 PM\nHeron,,her****@***.org,5 min,6:01 PM,\n",
        "Sea Otter | Heron",
    ),
    "a summary with no gap": (
        "Event name,Spring fair\nDate,3/4/2026\nName,Email\nOtter,o@example.org\nHeron,\n",
        "Otter | Heron",
    ),
    "a poll below": (
        "Name,Email\nOtter,o@example.org\nHeron,h@example.org\n\nPoll results\nQuestion,Answer\n"
        "Best fish,Trout\n",
        "Otter | Heron",
    ),
    "a poll with no title": (
        "Name,Email\nOtter,o@example.org\n\nQuestion,Votes\nTrout,3\n",
        "Otter",
    ),
    "blank rows among people": (
        "Name,Email,Age\nOtter,o@example.org,4\n\nVole,none,n/a\nLynx,l@example.org,5\n\nWren 2\n",
        "Otter | Vole | Lynx | Wren 2",
    ),
    "a footer": (
        "Name,Class\nOtter,4A\n\nHeron,4B\n\nExported on 3 March\nPage 1 of 1\n",
        "Otter | Heron",
    ),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (101),Current Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,20.00,(read only)\n"
        '"Otter, Sea",41,s1,sotter,Bio 1,18.00,90\n"Otter, Sea",42,s2,sotter2,Bio 2,17.00,85\n'
        '"Student, Test",99,,8f3a,Bio 1,,\n',
        "Otter, Sea (Bio 1) | Otter, Sea (Bio 2)",
    ),
    "moodle": (
        '"First name","Last name","ID number",Institution,"Email address","Quiz: One (Real)"\n'
        "Sea,Otter,,,o@example.org,8.00\nGrey,Heron,,,h@example.org,-\n,Overall average,,,,8.00\n",
        "Sea Otter | Grey Heron",
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Essay,Quiz\nDate,,,3-Mar,4-Mar\nPoints,,,100,10\n"
        "Class average,,,90,8\nOtter,Sea,o@example.org,90,7\nDate,Grey,h@example.org,,9\n",
        "Sea Otter | Grey Date",
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: 20]"\n'
        '"Otter"\t"Sea"\t"sotter"\t"41"\t"18"\n"Heron"\t"Grey"\t"gheron"\t"42"\t"9"\n',
        "Sea Otter | Grey Heron",
    ),
    "a register with dates": (
        "Student,3/3/2026,4/3/2026\nOtter,8,9\nHeron,7,7\n",
        "Otter | Heron",
    ),
    "eventbrite, with two orders from one buyer": (
        "Order #,First Name,Last Name,Email,Quantity,Ticket Type,Attendee #,Attendee Status\n"
        "1,Sea,Otter,o@example.org,2,Adult,11,Attending\n"
        "2,Sea,Otter,O@example.org,1,Child,12,Attending\n",
        "Sea Otter*2 | Sea Otter",
    ),
    "google forms": (
        "Timestamp,Email Address,What is your name?,Favourite fish\n"
        "1/2/2026 9:00:01,o@example.org,Otter,Trout\n1/2/2026 9:05:00,h@example.org,Heron,Eel\n",
        "Otter | Heron",
    ),
    "anonymous microsoft forms": (
        "ID,Start time,Completion time,Email,Name,Your name\n"
        "1,1/2/26 9:00,1/2/26 9:01,anonymous,,Otter\n2,1/2/26 9:02,1/2/26 9:03,anonymous,,Heron\n",
        "Otter | Heron",
    ),
    "surveymonkey": (
        "Respondent ID,First Name,What is your name?\n,,Open-Ended Response\n11,,Otter\n",
        "Otter",
    ),
    "mailchimp": (
        "Email Address,First Name,Last Name,MEMBER_RATING,OPTIN_TIME,LEID\n"
        "o@example.org,Sea,Otter,2,2026-01-02 09:00:00,1\nh@example.org,Heron,,5,,2\n",
        "Sea Otter | Heron",
    ),
    "google contacts": (
        "Name,Given Name,Family Name,E-mail 1 - Type,E-mail 1 - Value\n"
        "Sea Otter,Sea,Otter,* Home,o@example.org\nHeron,Heron,,,\n",
        "Sea Otter | Heron",
    ),
    "outlook": (
        "To: Otter, Sea <o@example.org>; 'Heron' <h@example.org>;\nlynx@example.org",
        "Otter, Sea | Heron | lynx",
    ),
    "gmail": (
        '"Otter, Sea" <o@example.org>, Heron <h@example.org>,\nLynx <l@example.org>',
        "Otter, Sea | Heron | Lynx",
    ),
    "addresses typed beside names": (
        "Otter (o@example.org)\nHeron - h@example.org\nLynx l@example.org\nVole",
        "Otter | Heron | Lynx | Vole",
    ),
    "addresses after commas": ("Otter, o@example.org\nHeron, h@example.org", "Otter | Heron"),
    "namesakes": (
        "Name,Email\nOtter,z@example.org\nＯｔｔｅｒ,a@example.org\nHeron,z@example.org\n",  # noqa: RUF001
        "Otter (2) | Otter (1) | Heron",
    ),
    "namesakes by number": ("Name,Member no.\nOtter,7\nOtter,9\n", "Otter (1) | Otter (2)"),
    "typed repeats": ("Otter\notter\nOTTER\n[RIV] Heron", "Otter | Otter | Otter | [RIV] Heron"),
}

REJOINED = "Name,User Email,Join Time\nOtter,o@example.org,18:00\nHeron,h@example.org,18:01\n"
# Each has the options that are asked for in turn, with their answers.
ASKING = {
    "a form that asks for the teacher too": (
        "Timestamp,What is your name?,Your teacher's name\n9:00,Otter,Owl\n9:05,Heron,Owl",
        {"column": "What is your name?"},
        "Otter | Heron",
    ),
    "a form that a parent fills in": (
        "Child,Parent first name,Parent last name\nOtter,Barn,Owl\nHeron,Red,Fox",
        {"column": "Child"},
        "Otter | Heron",
    ),
    "sales that name the kind of ticket": (
        "Buyer,Email,Ticket name\nOtter,o@example.org,Adult\nHeron,h@example.org,Senior",
        {"column": "Buyer"},
        "Otter | Heron",
    ),
    "typed, in sections": (
        "Red:\nOtter\nHeron\nBlue:\nVole",
        {"where": ("part=*",)},
        "Otter | Heron | Vole",
    ),
    "orders, in German": (
        "Name;Zahlung\nOtter;bezahlt\nReiher;storniert",
        {"where": ("Zahlung!=storniert",)},
        "Otter",
    ),
    "orders, in French": (
        "Prénom;Nom;Statut\nLa;Loutre;Validé\nLe;Héron;Remboursé",
        {"where": ("Statut!=Remboursé",)},
        "La Loutre",
    ),
    "orders, in Spanish": (
        "Nombre;Estado\nNutria;Pagado\nGarza;Cancelado",
        {"where": ("Estado!=Cancelado",)},
        "Nutria",
    ),
    "rejoining": (REJOINED + "Heron,h@example.org,18:11", {"repeats": "once"}, "Otter | Heron"),
    "rejoining under another name": (
        REJOINED + "Heron's tablet,h@example.org,18:11",
        {"repeats": "tickets"},
        "Otter | Heron | Heron",
    ),
    "rejoining beside a namesake": (
        REJOINED + "Heron,h@example.org,18:11\nHeron,other@example.org,18:12",
        {"repeats": "once"},
        "Otter | Heron (1) | Heron (2)",
    ),
    "one name in two classes": (
        "Name,Class\nOtter,4A\nOtter,4B",
        {"repeats": "apart"},
        "Otter (4A) | Otter (4B)",
    ),
    "one name in two teams": ("Name,Team\nOtter,A\nOtter,B", {"repeats": "once"}, "Otter"),
    "a form sent twice": (
        "ID,Completion time,Name\n1,9:00,Otter\n2,9:01,Otter",
        {"repeats": "once"},
        "Otter",
    ),
    "an address in To and Cc": (
        "To: Otter <o@example.org>\nCc: Otter <o@example.org>",
        {"repeats": "once"},
        "Otter",
    ),
    "a refund": (
        "First Name,Last Name,Quantity,Attendee Status\nSea,Otter,2,Attending\n"
        "Grey,Heron,1,Refunded\nSnow,Lynx,1,Checked In\n",
        {"where": ("Attendee Status!=Refunded",)},
        "Sea Otter*2 | Snow Lynx",
    ),
    "shopify": (
        "Name,Email,Financial Status,Fulfillment Status,Lineitem quantity,Lineitem name,"
        "Billing Name,Shipping Name\n#1001,o@example.org,paid,fulfilled,2,Ticket,Otter,Otter\n"
        "#1002,h@example.org,refunded,fulfilled,1,Ticket,Heron,Heron\n"
        "#1003,l@example.org,paid,unfulfilled,1,Ticket,Lynx,Vole\n",
        {
            "column": "Billing Name",
            "where": ("Financial Status=paid",),
            "tickets": "Lineitem quantity",
        },
        "Otter*2 | Lynx",
    ),
    "a zoom webinar": (
        "Attendee Report\nReport Generated:,3/4/2026\nTopic,Webinar ID,Unique Viewers\nQuiz,81,2\n"
        "Host Details,\nAttended,User Name (Original Name),Email\nYes,Badger,b@example.org\n"
        "Attendee Details,\nAttended,User Name (Original Name),Email\nYes,Otter,o@example.org\n"
        "Yes,Heron,h@example.org\n",
        {"where": ("part=2",)},
        "Otter | Heron",
    ),
    "a class to a table": (
        "Class 4A\nName,Age\nOtter,9\n\nClass 4B\nName,Age\nHeron,9\n",
        {"where": ("part=*",)},
        "Otter | Heron",
    ),
    "outlook's replies": (
        "Name\tAttendance\tResponse\nOtter\tRequired\tAccepted\nHeron\tRequired\tDeclined\n",
        {"where": ("Response=Accepted",)},
        "Otter",
    ),
    "a form that asks who wants to enter": (
        "Name,Would you like to enter the raffle?\nOtter,Yes\nHeron,No\n",
        {"where": ("Would you like to enter the raffle?=Yes",)},
        "Otter",
    ),
    "ticks for who has paid": ("Name,Paid\nOtter,x\nHeron,\n", {"where": ("Paid=x",)}, "Otter"),
    "a class's number": (
        "Imię i nazwisko,Klasa\nWydra,4\nRyś,5\n",
        {"tickets": "none"},
        "Wydra | Ryś",
    ),
    "unknown words for tickets": ("Kto;Losy\nWydra;3\nRyś;1", {"tickets": "Losy"}, "Wydra*3 | Ryś"),
    "bare numbers": ("Otter,3\nHeron,1", {"tickets": "2"}, "Otter*3 | Heron"),
    "a ticket or tickets": ("Name,Ticket\nOtter,41\nVole,2", {"tickets": "none"}, "Otter | Vole"),
    "two counts": ("Name,Tickets,Entries\nOtter,1,2", {"tickets": "Entries"}, "Otter*2"),
    "a count written x3": ("Otter x3\nHeron", {"tickets": "none"}, "Otter x3 | Heron"),
    "a mostly blank column": (
        "Timestamp,Name,Nickname\n9:00,,Otter\n9:06,Lynx,Lynx\n",
        {"column": "Nickname"},
        "Otter | Lynx",
    ),
    "a subscriber with no name": (
        "Email Address,First Name,Last Name\no@example.org,Sea,Otter\nh@example.org,,\n",
        {"column": "First Name+Last Name"},
        "Sea Otter",
    ),
    "addresses alone": ("o@example.org\nh@example.org", {"column": "all"}, None),
    "addresses under a heading": ("Email\no@example.org\nh@example.org", {"column": "all"}, None),
    "a form of addresses": (
        "Timestamp,Email Address\n9:00,o@example.org\n9:05,h@example.org",
        {"column": "Email Address"},
        None,
    ),
    "addresses beside answers": (
        "Email,Favourite fish\no@example.org,Trout\nh@example.org,Eel",
        {"column": "Email"},
        None,
    ),
    "an empty column of names": ("Name,Team,Tickets\n,River,2", {"column": "Team"}, "River*2"),
    "rejoining, with the host's address on every row": (
        "Name,Host email,Join time\nOtter,b@example.org,6:00\nVole,b@example.org,6:01\n"
        "Vole,b@example.org,6:09",
        {"repeats": "once"},
        "Otter | Vole",
    ),
    "classroom, with no headings": (
        "Biology 1,,,Essay\nOpen Classroom,,,3-Mar\n,,,100\nClass average,,,90\n"
        "Otter,Sea,o@example.org,90\nHeron,Grey,h@example.org,80\n",
        {"column": "1+2", "tickets": "none"},
        "Otter Sea | Heron Grey",
    ),
    "webex": (
        "Meeting Name,Display Name,First Name,Last Name\nQuiz,Otter,Sea,Otter\nQuiz,Vole,N/A,N/A",
        {"column": "Display Name"},
        "Otter | Vole",
    ),
    "paypal": (
        "Name,Type,Gross\nOtter,Payment Refund,-5.00\nVole,Payment,5.00",
        {"where": ("Type!=Payment Refund",)},
        "Vole",
    ),
    "a date of cancelling": (
        "Name,Cancelled at\nOtter,\nVole,2026-03-04",
        {"where": ("Cancelled at=",)},
        "Otter",
    ),
    "absentees under a subheading": (
        "Name,Class\nOtter,4A\n\nAbsent\nVole,4A",
        {"where": ("part=1",)},
        "Otter",
    ),
    "a sorted heading": ("Heron\nName\nOtter", {"where": ("part=*",)}, "Heron | Otter"),
    "commas with no headings": ("Ann,Bob\nCy,Di", {"column": "1+2"}, "Ann Bob | Cy Di"),
    "unknown headings": ("Kto,Klub\nWydra,Rzeka", {"column": "Kto"}, "Wydra"),
}


def brief(read):
    return " | ".join(e.name + f"*{e.tickets}" * (e.tickets > 1) for e in read.entries)


@pytest.mark.parametrize("kind", PLAIN)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_export_with_one_plain_reading_just_works(kind, line_end):
    text, names = PLAIN[kind]
    read = parse_list(text.replace("\n", line_end))
    assert brief(read) == names
    assert "example.org" not in repr(read)


@pytest.mark.parametrize("kind", ASKING)
def test_an_export_with_several_readings_asks_and_offers_the_answer(kind):
    text, replies, names = ASKING[kind]
    answers = Answers()
    for option, reply in replies.items():
        with pytest.raises(ListError, match=f"--{option}") as raised:
            parse_list(text, answers)
        question = raised.value
        assert (reply if option == "where" else (reply,)) in question.choices
        assert "example.org" not in f"{question} {question.choices}"
        assert "--" not in question.in_window
        answers = replace(answers, **{option: reply})
    assert brief(parse_list(text, answers)) == (names or "o@example.org | h@example.org")


def test_leaving_out_refunds_does_not_let_in_cancellations():
    text = "Name,Status\nOtter,Paid\nHeron,Refunded\nVole,Cancelled"
    with pytest.raises(ListError, match="'Cancelled'"):
        parse_list(text, Answers(where=("Status!=Refunded",)))


@pytest.mark.parametrize(
    ("where", "complaint"),
    [
        ("State=Paid", "no column 'State'"),
        ("Status!=Refnded", "no row .* has 'Refnded'"),
        ("Status", "COLUMN=VALUE"),
    ],
)
def test_a_mistyped_condition_is_refused(where, complaint):
    with pytest.raises(WhirlyError, match=complaint):
        parse_list("Name,Status\nOtter,Paid\nHeron,Refunded", Answers(where=(where,)))


@pytest.mark.parametrize(
    "text", ['{\n "data": [\n  {"user_name": "Otter"}\n ]\n}', '["Otter", "Heron"]', '[{"a": 1}]']
)
def test_json_is_refused_with_what_to_do(text):
    with pytest.raises(WhirlyError, match=re.escape("is JSON, not a list of names; export")):
        parse_list(text)
