"""A test race, played in the plan."""

from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.seeds import settle_seed
from whirly.track.model import Track
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.player import RacePlayer
from whirly.words import plural

# Just before the green light: someone shaping a track has no time for the pour.
_START = -0.4


def start_trial(track: Track, field: Field, speedway: Speedway | None) -> RacePlayer:
    if speedway:
        speedway.set_track(track)
    player = RacePlayer(Race(track, field, settle_seed(None)), speedway=speedway)
    player.time = _START
    return player


def trial_caption(player: RacePlayer) -> str:
    race, result = player.race, player.race.result
    if result is None or player.time < result.duration:
        return f"Test race, seed {race.seed}: {max(player.time, 0):.1f} s"
    outcomes = [marble.outcome for marble in result.marbles]
    first = result.marbles[0]
    facts = [f"Slot {first.slot} won" if first.place else "No winner", f"{result.duration:.1f} s"]
    facts += [f"{outcomes.count(kind)} {kind}" for kind in ("stopped", "stuck") if kind in outcomes]
    facts += [plural(result.taps, "tap")] if result.taps else []
    return f"{', '.join(facts)} (seed {race.seed})"
