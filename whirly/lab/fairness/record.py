"""The findings as the `fairness` JSON document."""

from dataclasses import asdict

from whirly.files.records import Record
from whirly.lab.fairness.findings import Findings, Placings
from whirly.lab.fairness.verdict import Contender
from whirly.lab.intervals import Estimate, Sample, mean_interval


def fairness_record(findings: Findings) -> Record:
    plan, tally = findings.plan, findings.tally
    slots = zip(findings.slot.contenders, findings.slot_placings, strict=True)
    teams = zip(findings.team.contenders, findings.team_placings, strict=True)
    return {
        **plan.record("fairness"),
        "races": tally.races,
        "complete": findings.complete,
        "no_winner": tally.races - tally.decided,
        "timed_out": tally.timed_out,
        "verdicts": {ruling.subject: ruling.verdict for ruling in findings.rulings},
        "summary": {ruling.subject: ruling.sentence for ruling in findings.rulings},
        "races_needed": {ruling.subject: ruling.races_needed for ruling in findings.rulings},
        "slots": [
            {"slot": slot, **_standing(*row), "stopped": tally.slot_stopped[slot]}
            for slot, row in enumerate(slots, 1)
        ],
        "teams": [
            {"team": team, **_standing(*row)}
            for team, row in zip(plan.field.teams, teams, strict=True)
        ],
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
        "taps": _spread(tally.taps),
        "stopped": _spread(tally.stopped) if plan.field.thunderball else None,
        "watch": {
            "closest": tally.closest and asdict(tally.closest),
            "longest": tally.longest and asdict(tally.longest),
            "timed_out": [asdict(race) for race in tally.time_outs],
        },
    }


def _standing(contender: Contender, placings: Placings) -> Record:
    return {
        "share": contender.share,
        "wins": contender.wins,
        **_rate(contender.rate),
        "top_three": _rate(placings.top_three),
        "last": _rate(placings.last),
    }


def _rate(estimate: Estimate) -> Record:
    return {"rate": estimate.value, "low": estimate.low, "high": estimate.high}


def _spread(sample: Sample) -> Record | None:
    if not sample:
        return None
    mean = mean_interval(sample)
    return {
        "mean": sample.mean,
        "low": mean and mean.low,
        "high": mean and mean.high,
        "median": sample.median,
        "min": min(sample.counts),
        "max": max(sample.counts),
    }
