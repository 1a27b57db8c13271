"""`whirly` with no command."""


def open_menu() -> None:
    from whirly.view.kit import show
    from whirly.view.menu.home import Home
    from whirly.view.race.keeping import finish_keeping

    show(Home())
    finish_keeping()
