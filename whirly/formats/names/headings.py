"""What the heading of a column says that it holds."""

import re
from typing import Literal

Role = Literal["tickets", "team", "colour", "emoji", "picture"]

_NAMES = {
    "name", "names", "full name", "first name", "player", "players", "participant",
    "participants", "entrant", "entrants", "username", "usernames", "nickname", "nicknames",
    "surname", "firstname", "lastname", "fullname", "vorname", "nachname", "nom", "prénom",
    "nombre", "nome", "naam", "namn", "navn", "imię", "jméno", "имя", "фио", "姓名", "名前",
    "氏名", "이름", "שם", "الاسم",
}  # fmt: skip
# Too likely to be a marble's own name to count as a heading, except beside other columns.
_PEOPLE = {"student", "pupil", "member", "person", "who", "guest", "attendee", "user", "viewer"}
_WHOSE = "student|pupil|player|participant|entrant|member|team|user|display|last|family|given|your"
_SURE = re.compile(rf"(?:{_WHOSE})(?: s|s)? ?names?|names? of .+")
# What else is listed by name. Over a lone column, "Horse Name" is a heading and "Big Name" is not.
_LISTED = (
    rf"(?:{_WHOSE}|first|full|nick|preferred|real|legal|screen|account|contact|person|people"
    "|guest|attendee|viewer|follower|subscriber|customer|client|donor|buyer|holder|owner|employee"
    "|staff|teacher|learner|parent|child|children|kid|candidate|contestant|competitor|athlete"
    "|runner|rider|driver|racer|marble|horse|pet|dog|cat|boat|club|school|class|group|company"
    r"|country|city|item|product|entry|ticket|raffle|draw|list of)(?: s|s)?"
)
_OVER_A_LIST = re.compile(rf"(?:\w+ )?{_LISTED} names?|names? of (?:the |each )?{_LISTED}")
_GIVEN = re.compile(r"(?:\w+ )?(?:first|given|fore) ?names?|vorname|prénom|first")
_FAMILY = re.compile(r"(?:\w+ )?(?:last|family|sur) ?names?|nachname|nom|last")
_ROLES: dict[Role, re.Pattern[str]] = {
    # Not "Ticket", "Ticket numbers" or "Price of tickets", which are no counts.
    "tickets": re.compile(
        r"(?!.*(?:name|price|cost|paid|value|numbers|ids?\b))(?:.* )?(?:tickets|entries)\b.*"
        r"|(?:(?:ticket|entry) )?(?:count|quantity|qty)|marbles"
    ),
    "team": re.compile(r"teams?(?: ?name)?"),
    "colour": re.compile(r"(?:marble )?colou?rs?"),
    "emoji": re.compile(r"(?:marble )?emojis?"),
    "picture": re.compile(
        r"(?:marble )?(?:picture|image|photo|avatar)s?(?: (?:file ?)?name| file)?"
    ),
}
_LONGEST_HEADING = 80

SURE, LIKELY, POSSIBLE = 3, 2, 1


def names_rank(cell: str) -> int:
    """How surely this heads the names, or 0. Neither "Tournament" nor "Suriname" does."""
    words = _words(cell)
    if words in _NAMES or _SURE.fullmatch(words):
        return SURE
    if "*" in cell or re.search(r"\bno name", words):
        return 0
    if re.fullmatch(r"(?:\w+ ){1,2}names?", words) or re.match(r"names? ?\(", cell.casefold()):
        return LIKELY
    named = re.search(r"(?<!suri)names?\b", words)
    return POSSIBLE if named or words.removesuffix("s") in _PEOPLE else 0


def heads_a_list(line: str) -> bool:
    """Whether a line over a lone column can only be its heading. In doubt, it is somebody."""
    words, rank = _words(line), names_rank(line)
    if rank == SURE and " of " not in words:
        return True
    is_label = re.search(r":$|^names? ?\(", line.casefold())
    return rank >= LIKELY and bool(is_label or _OVER_A_LIST.fullmatch(words))


def is_plain_name(cell: str) -> bool:
    return _words(cell) in ("name", "names", "full name", "fullname")


def is_given_name(cell: str) -> bool:
    return bool(_GIVEN.fullmatch(_words(cell)))


def is_family_name(cell: str) -> bool:
    return bool(_FAMILY.fullmatch(_words(cell)))


def role_of(cell: str) -> Role | None:
    words = _words(cell)
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), None)


def _words(cell: str) -> str:
    """In lower case, with `StudentName`, `student_name` and `Student name:` made alike."""
    if len(cell) > _LONGEST_HEADING:
        return ""
    spaced = re.sub(r"(?<=[a-z])(?=Name)|[_:#?.'’]", " ", cell)
    return " ".join(spaced.casefold().split())
