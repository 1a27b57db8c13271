"""The findings as the `fairness` JSON document."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from whirly.formats.records import Record
from whirly.lab.fairness.batch import worst
from whirly.lab.fairness.findings import Findings, Placings
from whirly.lab.fairness.groups import Grouping
from whirly.lab.fairness.openings import Explanation
from whirly.lab.fairness.survey import FieldFindings, Retrial, Survey
from whirly.lab.fairness.verdict import Contender, Ruling
from whirly.lab.intervals import Estimate, Sample, burst_interval, estimate_record, mean_interval


def survey_record(survey: Survey, found: Sequence[FieldFindings]) -> Record:
    """With several fields, `verdicts` are the worst of them, and other keys describe the last."""
    fields = [
        {
            **fairness_record(each.findings),
            "engine": survey.engine,
            "real_table": None if each.retrials is None else list(map(_retrial, each.retrials)),
        }
        for each in found
    ]
    record = {**fields[-1], "complete": survey.complete}
    if len(survey.batches) > 1:
        verdicts = {by: worst(f["verdicts"][by] for f in fields) for by in record["verdicts"]}
        record |= {"verdicts": verdicts, "fields": fields}
    return record


def fairness_record(findings: Findings) -> Record:
    plan, tally = findings.plan, findings.tally
    slots = zip(findings.slot.contenders, findings.slot_placings, strict=True)
    teams = zip(findings.team.contenders, findings.team_placings, strict=True)
    rise, places = tally.trend.rise(), tally.trend.mean_places()
    return {
        **plan.record("fairness"),
        "races": tally.races,
        "whole_races": tally.whole,
        "complete": findings.complete,
        "no_winner": tally.races - tally.decided,
        "timed_out": tally.timed_out,
        "sound": tally.sound,
        "verdicts": {ruling.subject: ruling.verdict for ruling in findings.rulings},
        "summary": {
            "slot": findings.caveated(findings.slot.sentence),
            "team": findings.team.sentence,
        },
        "races_needed": {ruling.subject: ruling.races_needed for ruling in findings.rulings},
        "bias": estimate_record(findings.bias),
        "slots": [
            {"slot": slot, **_standing(*row), "stopped": tally.slot_stopped[slot]}
            for slot, row in enumerate(slots, 1)
        ],
        "teams": [
            {"team": team, **_standing(*row)}
            for team, row in zip(plan.field.teams, teams, strict=True)
        ],
        "groups": {
            grain: _groups(findings.batch.groupings[grain], ruling)
            for grain, ruling in findings.groups.items()
        },
        "trend": rise
        and {"races": tally.trend.races, **asdict(rise), "places": list(map(asdict, places))},
        "explained": findings.explanation and _explained(findings.explanation),
        "effects": {
            effect.trait: {
                "real": effect.real,
                "upper_half": effect.upper_half and _rate(effect.upper_half),
                "greatest": effect.greatest and _rate(effect.greatest),
            }
            for effect in findings.effects
        },
        "duration": _spread(tally.duration),
        "lead_changes": _spread(tally.lead_changes),
        "taps": _spread(tally.taps, burst_interval),
        "stopped": _spread(tally.stopped) if plan.field.thunderball else None,
        "watch": {
            "closest": tally.closest and asdict(tally.closest),
            "longest": tally.longest and asdict(tally.longest),
            "timed_out": [asdict(race) for race in tally.time_outs],
        },
    }


def _retrial(retrial: Retrial) -> Record:
    departure, findings = retrial.departure, retrial.findings
    return {
        "departure": departure.name,
        "set": departure.overrides,
        "races": findings.tally.races,
        "verdict": findings.batch.overall,
        "sound": findings.tally.sound,
        "bias": estimate_record(findings.bias),
        "standing": retrial.standing,
    }


def _groups(grouping: Grouping, ruling: Ruling) -> Record:
    return {
        "verdict": ruling.verdict,
        "summary": ruling.sentence,
        "groups": [
            {"first": span.start + 1, "last": span.stop, **_wins(each)}
            for span, each in zip(grouping.spans, ruling.contenders, strict=True)
        ],
    }


def _explained(explanation: Explanation) -> Record:
    factors = {
        each.factor.key: None
        if each.explained is None
        else {"share": each.explained, "favours": each.favours}
        for each in explanation.influences
    }
    return {"races": explanation.races, **factors, "together": explanation.together}


def _wins(contender: Contender) -> Record:
    return {"share": contender.share, "wins": contender.wins, **_rate(contender.rate)}


def _standing(contender: Contender, placings: Placings) -> Record:
    return {
        **_wins(contender),
        "top_three": _rate(placings.top_three),
        "last": _rate(placings.last),
    }


def _rate(estimate: Estimate) -> Record:
    return {"rate": estimate.value, "low": estimate.low, "high": estimate.high}


def _spread(
    sample: Sample, interval: Callable[[Sample], Estimate | None] = mean_interval
) -> Record | None:
    if not sample:
        return None
    mean = interval(sample)
    return {
        "mean": sample.mean,
        "low": mean and mean.low,
        "high": mean and mean.high,
        "median": sample.median,
        "min": min(sample.counts),
        "max": max(sample.counts),
    }
