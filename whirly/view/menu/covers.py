"""The pictures on the menu's tiles for draws, seasons and shows."""

from whirly.view.kit import Box, Canvas, Colour, Look, team_looks, theme

VELVET: Colour = (112, 52, 110)
STAGE: Colour = (168, 58, 52)
BLUEPRINT: Colour = (44, 84, 140)


def draw_tickets(canvas: Canvas, box: Box) -> None:
    """Two tickets behind a golden one."""
    width = min(box.w * 0.56, box.h * 1.3)
    red, blue, green = _looks("red", "blue", "green")
    for look, side in ((blue, -1), (green, 1), (red, 0)):
        scale = 0.78 if side else 1
        ticket = box.place(width * scale, width * scale * 0.5)
        ticket = ticket.moved(side * width * 0.42, side * box.h * 0.2)
        _draw_ticket(canvas, ticket, look, theme.PAPER_SHADE if side else theme.GOLD)


def draw_bracket(canvas: Canvas, box: Box) -> None:
    """Four marbles, then two, then the champion under a star."""
    box = box.place(min(box.w - 30, 2 * box.h), box.h)
    ink, looks = theme.lighten(BLUEPRINT, 0.5), _looks("red", "yellow", "green", "cyan")
    champion = (box.centre[0], box.centre[1] + 0.12 * box.h)
    for side, pair, winner in ((-1, looks[:2], looks[0]), (1, looks[2:], looks[2])):
        outer, inner = champion[0] + side * box.w * 0.45, champion[0] + side * box.w * 0.27
        canvas.line([(inner, champion[1]), champion], ink, 2.5)
        for look, y in zip(pair, (box.y + 0.36 * box.h, box.y + 0.88 * box.h - 4), strict=True):
            canvas.line([(outer, y), (inner, y), (inner, champion[1])], ink, 2.5)
            canvas.badge(look, (outer, y), box.h * 0.11)
        canvas.badge(winner, (inner, champion[1]), box.h * 0.125)
    canvas.circle(champion, box.h * 0.24, theme.GOLD)
    canvas.badge(looks[0], champion, box.h * 0.2)
    canvas.icon("star", (champion[0], box.y + 0.19 * box.h), box.h * 0.32, theme.GOLD)


def draw_phone(canvas: Canvas, box: Box) -> None:
    """A phone with a marble on it, and a crowd of marbles at each side."""
    crowd = _looks("green", "cyan", "yellow", "purple", "pink", "white")
    for number, look in enumerate(crowd):
        side, step = (-1, 1)[number % 2], number // 2
        place = box.moved(side * box.w * (0.4, 0.24, 0.36)[step], box.h * (-0.27, 0, 0.3)[step])
        canvas.badge(look, place.centre, box.h * (0.1, 0.14, 0.12)[step])
    phone = box.place(box.h * 0.52, box.h * 0.92)
    canvas.shadow(phone, 8, blur=4)
    canvas.rect(phone, theme.INK, 8)
    canvas.rect(screen := phone.inset(3), theme.PAPER, 6)
    button, face = screen.inset(5).cut_bottom(box.h * 0.13)
    canvas.badge(_looks("blue")[0], face.centre, box.h * 0.17)
    canvas.rect(button, theme.TOMATO, 4)


def _draw_ticket(canvas: Canvas, box: Box, look: Look, paper: Colour) -> None:
    canvas.shadow(box, 6, blur=4)
    canvas.rect(box, paper, 6)
    stub, face = box.cut_left(box.h * 0.9)
    canvas.badge(look, stub.centre, box.h * 0.3)
    ink = theme.darken(paper, 0.4)
    for dash in Box(stub.right, box.y + 3, 1.5, box.h - 6).rows(6, 3):
        canvas.rect(dash, ink)
    upper, lower = face.inset(box.h * 0.18, box.h * 0.3).rows(2, box.h * 0.16)
    canvas.rect(upper, ink, 3)
    canvas.rect(lower._replace(w=lower.w * 0.6), ink, 3)


def _looks(*colours: str) -> list[Look]:
    return list(team_looks(colours).values())
