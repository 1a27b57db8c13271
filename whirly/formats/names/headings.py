"""The words that Whirly knows in a list, as patterns for `says`."""

import re
from functools import lru_cache
from typing import Literal

Role = Literal["tickets", "team", "colour", "emoji", "picture"]

_PEOPLE = "student|pupil|child|member|person|guest|attendee|user|viewer|customer|buyer|employee"
_WHOSE = (
    f"{_PEOPLE}|player|participant|entrant|first|last|sur|family|given|full|nick|display|your|team"
    "|preferred|real|legal|screen|account|contact|people|follower|subscriber|client|donor|holder"
    "|owner|staff|teacher|learner|parent|children|kid|candidate|contestant|competitor|athlete"
    "|runner|rider|driver|racer|marble|horse|pet|dog|cat|boat|club|school|class|group|company"
    "|country|city|item|product|entry|ticket|raffle|draw|list of"
)
WHOLE_NAME = r"(?:(?:full ?)?names?|nom complet|nombre completo|vollständiger name)(?: \(.*)?"
GIVEN_NAME = r"(?:\w+ )?(?:first|given|fore) ?names?|first|vorname|prénom|nombres?|nome|voornaam"
FAMILY_NAME = (
    r"(?:\w+ )?(?:last|family|sur) ?names?|last|nachname|familienname|nom(?: de famille)?"
    r"|apellidos?|apellido\(s\)|cognome|achternaam"
)
# These two are headings even over a lone column, as "Horse Name" is and "Big Name" is not.
NAMES = (
    rf"{WHOLE_NAME}|(?:\w+ )?(?:{_WHOSE})(?: s|s)? ?names?(?: ?\(.*)?|(?:vor|nach)?namen?"
    rf"|names? of (?:the |each )?(?:{_WHOSE})s?|(?:pré)?noms?|nombres?|nome|naam|namn|navn"
    "|imię|jméno|имя|фио|姓名|名前|氏名|이름|שם|الاسم"
)
PEOPLE = rf"(?:player|participant|entrant)s?|(?:{_PEOPLE})s|teilnehmer(?:liste)?|participantes"
MAYBE_NAMES = (
    r"(?!.*\b(?:no|meeting|webinar|event|course|file|host|organi[sz]er|report|form|lineitem) ?name)"
    rf"(?:{NAMES}|{PEOPLE}|{_PEOPLE}|.*(?<!suri)names?\b.*|(?:.* )?nom(?:bre)?\b.*|who\b.*"
    "|schüler|élève|alumno|estudiante)"
)
# Such a column may well name somebody or something other than the entrant.
OTHERS_NAMES = (
    r".*\b(?:teacher|tutor|coach|parent|guardian|carer|contact|school|class|club|group|company"
    r"|country|city|ticket|item|product|raffle|draw)s?\b.*"
)
_ROLES: dict[Role, str] = {
    # "Ticket numbers" and "Price of tickets" are no counts.
    "tickets": r"(?!.*(?:name|price|cost|paid|value|numbers|ids?\b))(?:.* )?(?:tickets|entries)\b.*"
    r"|(?:(?:ticket|entry) )?(?:count|quantity|qty)|marbles",
    "team": r"teams?(?: ?name)?",
    "colour": r"(?:marble )?colou?rs?",
    "emoji": r"(?:marble )?emojis?",
    "picture": r"(?:marble )?(?:picture|image|photo|avatar)s?(?: (?:file ?)?name| file)?",
}
MAYBE_TICKETS = (
    r"ticket|entry|.*\b(?:quantit[yéà]|qty|qté|how many|sold|bought|chances?|weights?|shares"
    r"|lose|losy|loten|\w*anzahl|menge|stück|karten|billets|places|nombre|cantidad|boletos"
    r"|entradas|biglietti)\b.*"
)
EMAIL = r"(?:.*\W)?e-?mails?\b.*"
HOST = r".*(?:host|organi).*"
PERSONAL_NUMBER = (
    rf"(?:(?:{_PEOPLE}|participant|player|membership|staff|roll|badge|login|id) )?(?:id|number)"
    rf"|(?:{_PEOPLE}|roll) (?:no|#)|sis .*id|.*\b(?:phone|mobile|t[eé]l[eé](?:phone|fono?))\b.*"
    r"|user ?name|login|(?:home |postal |street )?address|(?:matrikel|mitglieds)(?:nummer|nr)"
)
GROUP = r"team|class|section|group|form|year|grade|house|department|company|klasse|class?e"
# A table with such a column has a row for each visit or answer, and not for each person.
VISIT = (
    r".*\b(?:join(?:ed)? time|time joined|first join|duration|timestamp|completion time|dauer"
    r"|beitritt\w*|zeitstempel|durée|horodateur|duración|marca temporal)\b.*"
)
SUMMARY = r"topic|thema|sujet|tema|(?:meeting|webinar).id"
STATUS = r".*(?:status|\brsvp)|(?:statut|état|estado|stato)\b.*|.*\b(?:refund|cancel|storn).*"
YES_OR_NO = (
    r".*\b(?:attend(?:ed|ing|ance)?|coming|présente?|present|absent|paid|checked.in|eligible"
    r"|approved|active|enter|raffle|draw|consent|opt(?:ed)?.(?:in|out)|bezahlt|anwesend|erstattet"
    r"|teil(?:nahme|nehmen|genommen)|payé|remboursé|particip(?:er|ez)|pagado|asist\w+|participar)\b.*"
)

# The rest are said of cells, not of headings.
NO = r"no?|false|0|nein|falsch|non|faux|falso|"
NOT_TAKING_PART = (
    r"(?:.* )?(?:refund(?:ed)?|cancell?ed|declined|denied|rejected|void(?:ed)?|absente?|unpaid"
    r"|unsubscribed|withdrawn|waitlist(?:ed)?|inactive|suspended|\w*erstatt(?:et|ung)|storn[io]\w*"
    r"|abge(?:sagt|lehnt|meldet)|abwesend|unbezahlt|rembours\w+|annul(?:ée?|ation)|refusée?|ausente"
    r"|reembols\w+|(?:cancel|anul|rechaz)ad[oa]|devuelt[oa]|no.show|rückzahlung"
    r"|(?:not|nicht|non?) (?:attending|going|paid|bezahlt|payé|pagado))\b.*|-[$£€]?\d+[, ]\d\d ?€?"
)
NOT_A_PERSON = (
    r"(?:grand |sub ?)?totals?(?: (?:attendees|participants|tickets|sold|entries|points))?"
    r"|possible points|weight|(?:high|low)est|(?:class |overall )?average|.* previewuser"
    r"|(?:due )?date|student, test|test student|mean|median|(?:open-ended )?response|out of"
    r"|points(?: possibles?)?|max(?:imum)? (?:points|score|marks?)|page \d+ of \d+|puntos posibles"
    r"|(?:report |last )?(?:exported|generated|printed|downloaded|updated) .*\d.*|promedio"
    r"|(?:gesamt)?(?:summe|durchschnitt)|(?:ins)?gesamt|mögliche punkte|moyenne(?: .*)?"
)


@lru_cache(maxsize=1 << 12)
def says(cell: str, pattern: str) -> bool:
    """Whether the whole cell matches. `StudentName`, `student_name` and `Student name:` are one."""
    spaced = re.sub(r"(?<=[a-z])(?=Name|ID)|[_:?¿.'’]|\*$", " ", cell)
    return len(cell) <= 80 and bool(re.fullmatch(pattern, " ".join(spaced.casefold().split())))


def role_of(cell: str) -> Role | None:
    return next((role for role, pattern in _ROLES.items() if says(cell, pattern)), None)
