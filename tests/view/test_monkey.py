"""Random use of every screen. A crash anywhere fails, with the route and the seed to repeat it."""

import importlib
import inspect
import pkgutil

import pytest

import whirly.view
from tests.view.monkey import Monkey
from tests.view.routes import ROUTES
from whirly.view.kit import Screen
from whirly.view.menu.home import Home

ACTIONS = 20
# Small windows hold the same layouts as large ones, and are far quicker to draw.
SIZES = ((320, 200), (400, 225), (321, 367), (567, 201))


@pytest.mark.parametrize("route", ROUTES)
def test_random_use_never_crashes(drive, route):
    window = drive(Home(), SIZES[0])
    ROUTES[route](window)
    window.settle()
    assert type(window.screen).__name__ == route.split()[0]
    Monkey(window, seed=route, sizes=SIZES).run(ACTIONS)


def is_ours(kind):
    return kind.__module__.startswith("whirly.") and not inspect.isabstract(kind)


def test_every_screen_has_a_route():
    for module in pkgutil.walk_packages(whirly.view.__path__, "whirly.view."):
        importlib.import_module(module.name)
    kinds = Screen.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    ours = {kind.__name__ for kind in kinds if is_ours(kind)}
    assert ours == {route.split()[0] for route in ROUTES}
