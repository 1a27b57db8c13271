"""A tuning in words and as a record."""

from importlib.metadata import version

from whirly.formats.records import Record
from whirly.lab.comparison.contest import Contest
from whirly.lab.comparison.summary import figures_record
from whirly.lab.fairness.findings import Findings
from whirly.lab.fields import field_words, fields_words
from whirly.lab.intervals import estimate_record
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.confirmation import Confirmation
from whirly.lab.tuning.outcome import Attainment, Tuning
from whirly.lab.tuning.screening import Screening
from whirly.lab.wording import Grid, interval
from whirly.racing.build import new_record
from whirly.racing.field import field_options
from whirly.track.model import track_record
from whirly.words import listed, plural

SIDES = ("before", "after")
_MOST_LISTED = 10

_HEADLINES = {
    "better": "The tuned track is better",
    "mixed": "The tuned track is better in one way, and worse in another",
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
    "unsettled": "is too close to call",
    "out_of_reach": "is out of reach of this search",
}


def headline(tuning: Tuning) -> str:
    return _HEADLINES[tuning.verdict]


def summary(tuning: Tuning) -> str:
    return " ".join([f"{headline(tuning)}.", *findings(tuning)])


def description(tuning: Tuning) -> str:
    plan, search = tuning.plan, tuning.search
    goals = listed([str(goal) for goal in plan.goals])
    effort = f"{plural(search.trials, 'trial')} and {plural(search.races, 'race')}"
    return f"{effort} in search of {goals}, seed {plan.seed}"


def rejections(tuning: Tuning) -> str:
    counts = [f"{count} {_REJECTIONS[why]}" for why, count in sorted(tuning.rejections.items())]
    tried = plural(len(tuning.search.candidates), "candidate")
    rejected = f"rejected: {', '.join(counts)}" if counts else "none was rejected"
    fault = next((c.fault for c in tuning.search.candidates if c.fault), None)
    return f"Of {tried}, {rejected}." + (f" The first invalid one: {fault}." if fault else "")


def screened(screening: Screening) -> Grid:
    chosen = screening.chosen
    rows = [
        [
            each.knob.key,
            f"{each.knob.was:.12g}",
            f"{each.knob.low:g} to {each.knob.high:g}",
            f"{each.effect:.1f}" if each.real else "too little to tell",
            "yes" if each.knob in chosen else "no",
        ]
        for each in screening.leverages[:_MOST_LISTED]
    ]
    return Grid(["key", "now", "tried", "moves the goal by", "searched"], rows)


def screening_basis(screening: Screening) -> str:
    more = f", and {screening.left_out:,} more were left out" if screening.left_out else ""
    return (
        f"Screened {plural(len(screening.leverages), 'number')}, each alone, on "
        f"{plural(screening.batch, 'race')} for each value{more}. A move is counted in the goal's "
        "tolerance, such as 10% of a slot's share."
    )


def contest_basis(contest: Contest) -> str:
    races, whole = contest.races, contest.tallies[0].whole
    rest = f"; all but slot bias from the {whole:,} that ran to the end" * (whole < races)
    return f"on {plural(races, 'fresh race')} each{rest}"


def changes(tuning: Tuning) -> Grid:
    winner = tuning.winner
    rows = [
        [k.key, f"{k.was:.12g}", f"{winner.values[k.key]:z.12g}", f"{k.low:g} to {k.high:g}"]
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
        if knob.could_go_further(tuning.winner.track, tuning.winner.values[knob.key])
    ]
    if at_an_end and any(each.status == "out_of_reach" for each in tuning.attainments()):
        sentences.append(f"Try a wider range for {listed(at_an_end)}: the best is near an end.")
    fields = fields_words(tuning.plan.fields)
    return [*sentences, f"The result holds only for {fields}. Other fields may race differently."]


def tune_record(tuning: Tuning) -> Record:
    plan, winner = tuning.plan, tuning.winner
    options = {
        "fields": [field_options(field) for field in plan.fields],
        "vary": [{"key": knob.key, "low": knob.low, "high": knob.high} for knob in plan.knobs],
        "goals": [str(goal) for goal in plan.goals],
        "trials": plan.trials,
        "races": plan.races,
        "by": plan.by,
    }
    return new_record(
        "tune",
        seed=plan.seed,
        options=options,
        optuna=version("optuna"),
        track=track_record(plan.track),
        tuned_track=winner and track_record(winner.track),
        best=winner and winner.values,
        complete=tuning.complete,
        verdict=tuning.verdict,
        summary=summary(tuning),
        goals=goal_records(tuning),
        confirmation=list(map(_confirmation_record, tuning.raced)),
        screening=tuning.screening and _screening_record(tuning.screening),
        candidates=[_candidate_record(candidate) for candidate in tuning.search.candidates],
    )


def goal_records(tuning: Tuning) -> list[Record]:
    return [
        {
            "goal": str(each.goal),
            "marbles": len(each.confirmation.field.entrants),
            "status": each.status,
        }
        for each in tuning.attainments()
    ]


def _attained(attainment: Attainment) -> str:
    goal, confirmation = attainment.goal, attainment.confirmation
    opening = (
        f"With {field_words(confirmation.field)}, the goal {goal} {_STATUSES[attainment.status]}"
    )
    change = _change(attainment)
    if goal.name == "fair" and confirmation.batch:
        found = Findings(confirmation.batch)
        rulings = found.caveated(" ".join(ruling.sentence for ruling in found.asked))
        return f"{opening}, after {plural(found.tally.races, 'fresh race')}. {rulings}{change}"
    spec, unit = goal.measure.spec, goal.measure.unit
    wanted = (
        f"{max(goal.target - goal.tolerance, 0):{spec}} to {goal.target + goal.tolerance:{spec}}"
    )
    figure = interval(attainment.row.b, spec, unit)
    return f"{opening}: {figure}, where {wanted}{unit} would meet it.{change}"


def _change(attainment: Attainment) -> str:
    """The table shows only the worst slot, which may be too noisy to bear the verdict out."""
    if attainment.change < 0:
        return " That is further off than before."
    if attainment.change and attainment.goal.name == "fair" and not attainment.row.direction:
        return " Taken over all the slots, though not by the worst alone, the bias is really less."
    return ""


def _confirmation_record(confirmation: Confirmation) -> Record:
    batch = confirmation.batch and confirmation.batch.as_it_stands()
    return {
        "marbles": len(confirmation.field.entrants),
        "whole_races": confirmation.contest.tallies[0].whole,
        **figures_record(confirmation.contest, SIDES),
        "fairness": batch and {"verdict": batch.slots_verdict, "races": batch.tally.races},
    }


def _screening_record(screening: Screening) -> list[Record]:
    return [
        {
            "key": each.knob.key,
            "low": each.knob.low,
            "high": each.knob.high,
            "effect": each.effect,
            "real": each.real,
        }
        for each in screening.leverages
    ]


def _candidate_record(candidate: Candidate) -> Record:
    return {
        "values": candidate.values,
        "races": candidate.races_run,
        "score": estimate_record(candidate.score),
        "rejected": candidate.rejection,
    }
