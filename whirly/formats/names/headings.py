"""The words that Whirly knows in a list: what a heading says that its column holds."""

import re
from typing import Literal

Role = Literal["tickets", "team", "colour", "emoji", "picture"]
SURE, LIKELY, POSSIBLE = 3, 2, 1

_WHOSE = "student|pupil|player|participant|entrant|member|team|user|display|last|family|given|your"
_SURE = re.compile(
    rf"(?:(?:{_WHOSE}|full|first|nick|sur)(?: s|s)? ?)?names?|names? of .+|(?:player|participant"
    "|entrant)s?|vorname|nachname|nom|prénom|nombre|nome|naam|namn|navn|imię|jméno|имя|фио|姓名"
    "|名前|氏名|이름|שם|الاسم"
)
# These may be a marble's own name, so they count as headings only beside other columns.
_PEOPLE = "student|pupil|member|person|who|guest|attendee|user|viewer|customer|buyer|employee"
_NOT_PEOPLE = re.compile(
    r"\b(?:no|meeting|webinar|event|course|file|host|organi[sz]er|report|form|lineitem) ?name"
)
# Over a lone column, "Horse Name" is a heading and "Big Name" is not.
_LISTED = (
    rf"(?:{_WHOSE}|{_PEOPLE}|first|full|nick|preferred|real|legal|screen|account|contact|people"
    "|follower|subscriber|client|donor|holder|owner|staff|teacher|learner|parent|child|children|kid"
    "|candidate|contestant|competitor|athlete|runner|rider|driver|racer|marble|horse|pet|dog|cat"
    "|boat|club|school|class|group|company|country|city|item|product|entry|ticket|raffle|draw"
    "|list of)(?: s|s)?"
)
_OVER_A_LIST = re.compile(rf"(?:\w+ )?{_LISTED} names?|names? of (?:the |each )?{_LISTED}")
_ROLES: dict[Role, str] = {
    # "Ticket numbers" and "Price of tickets" are no counts.
    "tickets": r"(?!.*(?:name|price|cost|paid|value|numbers|ids?\b))(?:.* )?(?:tickets|entries)\b.*"
    r"|(?:(?:ticket|entry) )?(?:count|quantity|qty)|marbles",
    "team": r"teams?(?: ?name)?",
    "colour": r"(?:marble )?colou?rs?",
    "emoji": r"(?:marble )?emojis?",
    "picture": r"(?:marble )?(?:picture|image|photo|avatar)s?(?: (?:file ?)?name| file)?",
}

WHOLE_NAME = r"(?:full ?)?names?(?: \(.*)?"
GIVEN_NAME = r"(?:\w+ )?(?:first|given|fore) ?names?|vorname|prénom|first"
FAMILY_NAME = r"(?:\w+ )?(?:last|family|sur) ?names?|nachname|nom|last"
EMAIL = r".*\be-?mail\b.*"
PERSONAL_NUMBER = (
    rf"(?:(?:{_PEOPLE}|participant|player|membership|staff|roll|badge|login|id) )?(?:id|number)"
    rf"|(?:{_PEOPLE}|roll) (?:no|#)|sis .*id|.*\b(?:phone|mobile|telephone)\b.*|user ?name|login"
    "|(?:home |postal |street )?address"
)
GROUP = r"team|class|section|group|form|year|grade|house|department|company"
MAYBE_TICKETS = (
    r"ticket|entry|.*\b(?:quantity|qty|how many|chances?|weights?|shares|lose|losy|loten|billets"
    r"|boletos|biglietti|anzahl)\b.*"
)
# A table with such a column has a row for each visit or answer, and not for each person.
VISIT = r".*\b(?:join(?:ed)? time|time joined|first join|duration|timestamp|completion time)\b.*"
SUMMARY = r"topic|(?:meeting|webinar) id"
STATUS = r".*\b(?:status|rsvp)|.*\b(?:refund|cancel).*"
YES_OR_NO = (
    r".*\b(?:attend(?:ed|ing|ance)?|coming|present|absent|paid|checked.in|eligible"
    r"|approved|active|enter|raffle|draw|consent|opt(?:ed)?.(?:in|out))\b.*"
)
# These two are said of cells.
NOT_TAKING_PART = (
    r"(?:\w+[ _])?(?:refund(?:ed)?|cancell?ed|declined|denied|rejected|void(?:ed)?|absent"
    r"|unsubscribed|withdrawn|unpaid|waitlist(?:ed)?|inactive|suspended)"
    r"|not (?:attending|going|paid)|no.show"
)
NOT_A_PERSON = (
    r"(?:grand |sub ?)?totals?(?: (?:attendees|participants|tickets))?|(?:class |overall )?average"
    r"|(?:due )?date|student, test|test student|mean|median|(?:open-ended )?response"
    r"|points(?: possible)?|max(?:imum)? (?:points|score|marks?)|out of"
    r"|(?:report |last )?(?:exported|generated|printed|downloaded|updated) .*\d.*|page \d+ of \d+"
)


def says(cell: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, _words(cell)))


def names_rank(cell: str) -> int:
    """How surely the cell heads a column of names, or 0. "Tournament" and "Suriname" do not."""
    words = _words(cell)
    if _SURE.fullmatch(words):
        return SURE
    if "*" in cell.rstrip("*") or _NOT_PEOPLE.search(words):
        return 0
    if re.fullmatch(r"(?:\w+ ){1,2}names?|(?:\w+ )?names? ?\(.*", words):
        return LIKELY
    return POSSIBLE if re.search(rf"(?<!suri)names?\b|^(?:{_PEOPLE})s?$", words) else 0


def heads_a_list(line: str) -> bool:
    """Whether a line over a lone column can only be its heading."""
    words, rank = _words(line), names_rank(line)
    if (rank == SURE and " of " not in words) or says(line, "e-?mails?(?: address(?:es)?)?"):
        return True
    is_label = re.search(r":$|names? ?\(", line.casefold())
    return rank >= LIKELY and bool(is_label or _OVER_A_LIST.fullmatch(words))


def role_of(cell: str) -> Role | None:
    return next((role for role, pattern in _ROLES.items() if says(cell, pattern)), None)


def _words(cell: str) -> str:
    """The cell in lower case, with `StudentName`, `student_name` and `Student name:` made alike."""
    spaced = re.sub(r"(?<=[a-z])(?=Name|ID)|[_:?.'’]|\*$", " ", cell if len(cell) <= 80 else "")
    return " ".join(spaced.casefold().split())
