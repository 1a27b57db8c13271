"""A tuning in words and as a record."""

from whirly.files.records import Record, new_record
from whirly.lab.comparison.summary import estimate_record, figures_record
from whirly.lab.fields import field_words
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.outcome import Attainment, Tuning
from whirly.lab.wording import Grid, interval
from whirly.racing.field import field_options
from whirly.track.model import track_record
from whirly.words import listed, plural

SIDES = ("before", "after")

_HEADLINES = {
    "better": "The tuned track is better",
    "no_better": "The tuned track is no better than the original",
    "none_found": "The goal is out of reach: every candidate was rejected",
    "unconfirmed": "Interrupted: the best so far is not confirmed",
}
_REJECTIONS = {
    "invalid": "invalid",
    "jams": "jammed",
    "early_drop": "let a marble drop in before it had made a lap",
}
_STATUSES = {
    "met": "is met",
    "unsettled": "is too close to call on these races",
    "out_of_reach": "is out of reach of this search",
}


def headline(tuning: Tuning) -> str:
    return _HEADLINES[tuning.verdict]


def description(tuning: Tuning) -> str:
    plan, search = tuning.plan, tuning.search
    goals = listed([str(goal) for goal in plan.goals])
    effort = f"{plural(search.trials, 'trial')} and {plural(search.races, 'race')}"
    return f"searched for {goals} in {effort}, seed {plan.seed}"


def rejections(tuning: Tuning) -> str:
    counts = [f"{count} {_REJECTIONS[why]}" for why, count in sorted(tuning.rejections.items())]
    tried = plural(len(tuning.search.candidates), "candidate")
    rejected = f"rejected: {', '.join(counts)}" if counts else "none was rejected"
    fault = next((c.fault for c in tuning.search.candidates if c.fault), None)
    return f"Of {tried}, {rejected}." + (f" The first invalid one: {fault}." if fault else "")


def changes(tuning: Tuning) -> Grid:
    winner = tuning.winner
    rows = [
        [k.key, f"{k.was:.12g}", f"{winner.values[k.key]:.12g}", f"{k.low:g} to {k.high:g}"]
        for k in tuning.plan.knobs
        if winner
    ]
    return Grid(["key", *SIDES, "searched"], rows)


def findings(tuning: Tuning) -> list[str]:
    """Sentences to follow the headline."""
    if tuning.winner is None:
        return ["Try other ranges or other keys."] if tuning.verdict == "none_found" else []
    sentences = [_attained(each) for each in tuning.attainments()] if tuning.confirmed else []
    if tuning.confirmed and (flaw := tuning.flaw):
        sentences.append(
            f"In the fresh races it {_REJECTIONS[flaw]}, often enough for a candidate to be "
            "rejected. Try other ranges."
        )
    at_an_end = [
        knob.key
        for knob in tuning.plan.knobs
        if knob.is_near_an_end(tuning.winner.values[knob.key])
    ]
    if at_an_end and any(each.status == "out_of_reach" for each in tuning.attainments()):
        sentences.append(f"Try a wider range for {listed(at_an_end)}: the best is near an end.")
    fields = listed([field_words(field) for field in tuning.plan.fields], "and for")
    return [*sentences, f"The result holds only for {fields}. Other fields may race differently."]


def tune_record(tuning: Tuning) -> Record:
    plan, winner = tuning.plan, tuning.winner
    options = {
        "fields": [field_options(field) for field in plan.fields],
        "vary": [{"key": knob.key, "low": knob.low, "high": knob.high} for knob in plan.knobs],
        "goals": [str(goal) for goal in plan.goals],
        "trials": plan.trials,
        "races": plan.races,
    }
    return new_record(
        "tune",
        seed=plan.seed,
        options=options,
        track=track_record(plan.track),
        tuned_track=winner and track_record(winner.track),
        best=winner and winner.values,
        complete=tuning.verdict != "unconfirmed",
        verdict=tuning.verdict,
        summary=" ".join([f"{headline(tuning)}.", *findings(tuning)]),
        goals=[
            {"goal": str(each.goal), "marbles": len(each.field.entrants), "status": each.status}
            for each in tuning.attainments()
        ],
        confirmation=[
            {"marbles": len(contest.field.entrants), **figures_record(contest, SIDES)}
            for contest in tuning.raced_contests
        ],
        candidates=[_candidate_record(candidate) for candidate in tuning.search.candidates],
    )


def _attained(attainment: Attainment) -> str:
    goal, gain = attainment.goal, attainment.gain
    spec, unit = goal.measure.spec, goal.measure.unit
    wanted = (
        f"{max(goal.target - goal.tolerance, 0):{spec}} to {goal.target + goal.tolerance:{spec}}"
    )
    lost = " That is further off than before." if gain and gain.high < 0 else ""
    return (
        f"With {field_words(attainment.field)}, the goal {goal} {_STATUSES[attainment.status]}: "
        f"{interval(attainment.row.b, spec, unit)}, where {wanted}{unit} would meet it.{lost}"
    )


def _candidate_record(candidate: Candidate) -> Record:
    return {
        "values": candidate.values,
        "races": sum(tally.races for tally in candidate.tallies),
        "score": estimate_record(candidate.score),
        "rejected": candidate.rejection,
    }
