"""What a fairness batch found, as the blocks that people are shown."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from whirly.events.trust import CHANGED_TRACK, track_marks
from whirly.lab.fairness.charts import places_chart, trend_chart
from whirly.lab.fairness.figures import cause_figures, race_figures
from whirly.lab.fairness.paths import path_blocks
from whirly.lab.fairness.run import FairnessBatch, FieldRaces, Retrial, Survey
from whirly.lab.fairness.verdict import TONES, Ruling, finding
from whirly.lab.fields import field_label, field_words, fields_words
from whirly.lab.questions import QUESTIONS
from whirly.lab.report import blocks as b
from whirly.lab.report import charts
from whirly.lab.tally import laps_matter
from whirly.lab.wording import NO_VALUE, bias_words, percent, sentence_case
from whirly.track.model import Track
from whirly.words import listed, plural

_STANDINGS = ("not sound", "biased", "inconclusive", "fair")
# Of more fields than this, only the most biased get charts, or the page would take minutes.
_MOST_CHARTED_FIELDS = 4
# A terminal lists rates only if they are few, and each rests on enough races to mean something.
_MOST_ROWS_PRINTED, _RACES_FOR_A_ROW = 24, 20


def description(batch: FairnessBatch) -> str:
    plan, done = batch.plan, batch.tally.races
    races = plural(done, "race")
    if not batch.finished:
        races = f"interrupted after {done:,} of {'at most ' * plan.sequential}{plan.races:,} races"
    elif plan.sequential and done == plan.races:
        races += " (the cap)"
    setting = f"{field_words(plan.field)}, {plan.field.load} loading, seed {plan.seed}"
    return f"{track_title(plan.track)}: {races}, {setting}"


def survey_description(survey: Survey) -> str:
    plan, state = survey.plans[0], "" if survey.complete else "interrupted after "
    effort = f"{state}{plural(survey.races, 'race')} with {len(survey.plans)} fields"
    thunderball = " and the Thunderball" * plan.field.thunderball
    setting = f"{plan.field.load} loading, seed {plan.seed}"
    return f"{track_title(plan.track)}: {effort}{thunderball}, {setting}"


def track_title(track: Track) -> str:
    """A changed copy keeps a shipped track's name, and its verdict must not pass for that one's."""
    return f"{track.name} (changed)" if CHANGED_TRACK in track_marks(track) else track.name


def answer(batch: FairnessBatch) -> str:
    """The verdict in one sentence. Of several biases, it names the one that is surely greatest."""
    if not batch.tally.sound:
        return unsoundness(batch)
    rulings = _rulings(batch)
    if batch.overall == "biased":
        biased = (each for each in rulings if each.verdict == "biased")
        rulings = [max(biased, key=lambda each: each.least_bias)]
    else:
        alike = [each for each in rulings if each.verdict == batch.overall]
        rulings = [each for each in alike if each.subject == alike[0].subject]
    return f"{batch.overall.capitalize()}: {finding(rulings)}."


def survey_answer(every: Sequence[FieldRaces]) -> str:
    clauses = (
        f"{standing} with {fields_words(fields)}"
        for standing in _STANDINGS
        if (fields := [each.batch.plan.field for each in every if each.batch.standing == standing])
    )
    return sentence_case("; ".join(clauses)) + "."


def unsoundness(batch: FairnessBatch) -> str:
    """It is empty for a sound track."""
    tally = batch.tally
    if tally.sound:
        return ""
    return (
        f"Not sound: {tally.timed_out:,} of {plural(tally.whole, 'whole race')} "
        f"({percent(tally.timed_out / tally.whole)}) timed out after "
        f"{batch.plan.track.time_limit:g} s, where a sound track has at most 1 in 100."
    )


def advice(batch: FairnessBatch) -> str:
    if not batch.tally.sound:
        return "Watch one to see where marbles stick, or raise time_limit if they are only slow."
    if batch.gave_up:
        return f"It stopped early, as a verdict within {batch.plan.races:,} races became unlikely."
    return ""


def sentences(raced: FieldRaces) -> list[str]:
    """The answer, and then each verdict."""
    lines = [answer(raced.batch), advice(raced.batch), *(r.sentence for r in _rulings(raced.batch))]
    return list(filter(None, [*lines, _real_table_sentence(raced)]))


def causes(batch: FairnessBatch) -> list[str]:
    """What lies behind a bias in wins, as far as the batch shows."""
    tally, track, found = batch.tally, batch.plan.track, []
    if batch.jury.verdict("win", "slot") != "biased":
        return []
    if track.launcher.kind == "cup":
        half = tally.marbles // 2
        front, back = sum(tally.slot_wins[:half]), sum(tally.slot_wins[-half:])
        found.append(
            f"The front half of the cup wins {percent(front / tally.decided)} of the races, "
            f"and the back half {percent(back / tally.decided)}"
            f"{', leaving out the middle slot' if tally.marbles % 2 else ''}."
        )
    if tally.early_drops and laps_matter(track):
        share = percent(tally.early_drops / tally.whole)
        found.append(f"In {share} of the races, a marble drops in before it has made a lap.")
    return found


def field_blocks(raced: FieldRaces, *, charted: bool = True, mapped: bool = True) -> list[b.Block]:
    """Charts are slow to draw, and the marbles' paths must be raced again to be `mapped`."""
    batch = raced.batch
    plan, tally = batch.plan, batch.tally
    tune = "To make it fairer, run whirly tune on this track with --shape."
    cards = [
        b.Answer(
            f"{each.title}: {each.verdict}",
            "unsure" if each.verdict == "fair" and not tally.sound else TONES[each.verdict],
            [f"{sentence_case(each.gist)}.", each.edge, each.outlook * _is_open(batch)],
        )
        for each in _rulings(batch)
    ]
    start = b.Picture(plan.track, f"The start, with {field_words(plan.field)}", plan.field)
    why: list[b.Block] = [*map(b.Sentence, causes(batch)), b.Figures(cause_figures(batch))]
    if charted and (rise := tally.trend.rise()) and rise.excludes(0):
        why.append(b.Chart(partial(trend_chart, tally.trend.mean_places())))
    if mapped and raced.watch and batch.jury.verdict("win", "slot") == "biased":
        why += path_blocks(batch)
    return [
        b.Answer(
            answer(batch),
            TONES[batch.standing],
            [advice(batch), _real_table_sentence(raced), tune * (batch.standing == "biased")],
        ),
        b.Abridged(b.Columns(cards), _verdict_lines(batch)),
        b.Section("On a real table", [_real_table(raced.retrials or ())]),
        b.Section("The races", [b.Columns([start, b.Figures(race_figures(batch))]), _basis(batch)]),
        *_rate_sections(batch, charted=charted),
        b.Section("Why", why),
        *(_spread_sections(batch) if charted else ()),
        b.Section("Races to watch", list(_races_to_watch(raced))),
    ]


def survey_blocks(every: Sequence[FieldRaces]) -> list[b.Block]:
    batches = [each.batch for each in every]
    plan, rulings = batches[0].plan, [batch.jury.rulings() for batch in batches]
    standing = min((batch.standing for batch in batches), key=_STANDINGS.index)
    questions = [question for question in QUESTIONS if any(question in each for each in rulings)]
    series = {
        QUESTIONS[question].noun: [
            (batch.tally.marbles, bounds)
            for batch, each in zip(batches, rulings, strict=True)
            if question in each and (bounds := each[question].bounds)
        ]
        for question in questions
    }
    rows = [
        [
            field_label(batch.plan.field),
            f"{batch.tally.races:,}",
            batch.standing,
            *(_cell(each[q]) if q in each else NO_VALUE for q in questions),
            _story_cell(batch),
        ]
        for batch, each in zip(batches, rulings, strict=True)
    ]
    headings = ["marbles", "races", "verdict", *(QUESTIONS[q].noun for q in questions), "story"]
    key = (
        f"The bounds are on how far the worst {plan.by} is from its share. "
        "The story is how well the halfway standings foretell the finish, from 0 to 1."
    )
    answers = [
        f"With {field_words(batch.plan.field)}. {answer(batch)} {_real_table_sentence(each)}"
        for each, batch in zip(every, batches, strict=True)
    ]
    worst_first = sorted(batches, key=lambda batch: -_surest_bias(batch))[:_MOST_CHARTED_FIELDS]
    return [
        b.Answer(survey_answer(every), TONES[standing], [each.strip() for each in answers]),
        b.Section(
            "Bias by the size of the field",
            [
                b.Chart(partial(charts.bias_by_size, series, plan.tolerance)),
                b.Table(headings, rows, prose=True),
                b.Sentence(key, note=True),
            ],
        ),
        *(
            b.Folded(
                f"With {field_words(batch.plan.field)}: {batch.standing}",
                TONES[batch.standing],
                field_blocks(each, charted=batch in worst_first, mapped=batch is worst_first[0]),
            )
            for each, batch in zip(every, batches, strict=True)
        ),
    ]


def _rulings(batch: FairnessBatch) -> list[Ruling]:
    jury = batch.jury
    return [*jury.rulings().values(), *([jury.team_ruling()] if jury.judges_teams else [])]


def _verdict_lines(batch: FairnessBatch) -> list[b.Block]:
    """A row for each question. If the answer is open, the longest wait for it follows."""
    rulings = _rulings(batch)
    rows, is_open = [[r.title, r.verdict, r.gist] for r in rulings], _is_open(batch)
    waits = {r.forecast.even or math.inf: r.outlook for r in rulings if is_open and r.forecast}
    return [b.Table([""] * 3, rows, prose=True), b.Sentence(waits[max(waits)] if waits else "")]


def _is_open(batch: FairnessBatch) -> bool:
    """Whether more races are what the answer needs."""
    return batch.standing == "inconclusive" and not batch.gave_up


def _surest_bias(batch: FairnessBatch) -> float:
    return max(each.least_bias for each in _rulings(batch))


def _cell(ruling: Ruling) -> str:
    return f"{ruling.verdict}, {bias_words(ruling.bounds)}" if ruling.bounds else ruling.verdict


def _story_cell(batch: FairnessBatch) -> str:
    story = batch.tally.story.measured()
    return f"{story.halfway.value:z.2f}" if story else NO_VALUE


def _basis(batch: FairnessBatch) -> b.Sentence:
    tally, text = batch.tally, ""
    if tally.whole < tally.races:
        text = f"These are from the {tally.whole:,} races that ran to their end."
    return b.Sentence(text, note=True)


def _rate_sections(batch: FairnessBatch, *, charted: bool) -> Iterator[b.Block]:
    """Slots, each grouping of them and teams have a table, with a column for each question."""
    jury, tally = batch.jury, batch.tally
    if not tally.decided:
        return
    key = (
        "Slot 1 starts in front. 1.00 is a fair share, and * marks a figure that is surely outside "
        "the fair band. In brackets are 95% intervals, which may overhang the band on a fair track."
    )
    for grain, grouping in jury.groupings.items():
        rulings = [ruling for q in jury.tests if (ruling := jury.ruling(q, grain)).bias]
        asked = grain == batch.plan.by
        yield _rates(
            grouping.names,
            rulings,
            key * (grain == "slot"),
            charted=charted and asked,
            printed=asked,
        )
    if jury.judges_teams:
        teams = jury.team_ruling()
        key = "A team's fair share is its share of the marbles."
        yield _rates(teams.labels, [teams], key, charted=charted, printed=True)


def _rates(
    names: Sequence[str], rulings: Sequence[Ruling], key: str, *, charted: bool, printed: bool
) -> b.Block:
    subject, wins = rulings[0].subject, rulings[0].contenders
    x_label = subject if subject in ("slot", "team") else "slots"
    drawn = []
    for each in rulings if charted else ():
        title, ratios = QUESTIONS[each.question].title, [c.ratio for c in each.contenders]
        series = {"rate and its interval": ratios}
        drawn.append(
            b.Chart(partial(charts.ratio_chart, title, names, series, each.test.tolerance, x_label))
        )
    counts, rates = [f"{c.hits:,}" for c in wins], [percent(c.rate.value) for c in wins]
    headings = [x_label, "won", "rate", *(QUESTIONS[each.question].noun for each in rulings)]

    def table(cell: str) -> b.Table:
        cells = ([cell.format("* " * c.outside, c.ratio) for c in r.contenders] for r in rulings)
        return b.Table(headings, list(zip(names, counts, rates, *cells, strict=True)))

    stars = ", and * is surely unfair" * any(c.outside for r in rulings for c in r.contenders)
    full = table("{0}{1.value:.2f} ({1.low:.2f} to {1.high:.2f})"), b.Sentence(key, note=True)
    brief = table("{0}{1.value:.2f}"), b.Sentence(f"1.00 is a fair share{stars}.")
    printed &= len(names) <= min(_MOST_ROWS_PRINTED, rulings[0].races / _RACES_FOR_A_ROW)
    return b.Abridged(b.Section(f"By {subject}", [*drawn, *full]), brief * printed)


def _spread_sections(batch: FairnessBatch) -> Iterator[b.Block]:
    tally = batch.tally
    if tally.whole_decided and tally.marbles > 1:
        key = (
            "How often each slot took each place. Orange is more than its share of that place, and "
            "blue is less. A cell with few races behind it stays pale."
        )
        chart = b.Chart(partial(places_chart, tally.places, tally.whole_decided), key)
        yield b.Section("Places by slot", [chart])
    spreads = [("Durations", "seconds", tally.duration)]
    spreads += [("The Thunderball's stops", "marbles stopped", tally.stopped)] * bool(
        tally.stopped.total
    )
    histogram = partial(charts.histogram, width=charts.WIDE / len(spreads))
    yield b.Columns(
        [
            b.Section(title, [b.Chart(partial(histogram, {"": sample}, x_label=label))])
            for title, label, sample in spreads
        ]
    )


def _races_to_watch(raced: FieldRaces) -> Iterator[b.Block]:
    tally = raced.batch.tally
    races = [("Timed out", race) for race in tally.time_outs]
    if tally.longest:
        races.insert(0, (f"Longest race, {tally.longest.seconds:.1f} s", tally.longest))
    if tally.closest:
        gap = 1000 * tally.closest.seconds
        margin = f"{gap:.1f} ms" if gap >= 0.1 else "under 0.1 ms"
        races.insert(0, (f"Closest finish, by {margin}", tally.closest))
    if raced.watch is None:
        return
    for what, race in races:
        yield b.Command(
            f"{what} (race {race.race})", raced.watch(raced.batch.plan.field, race.seed)
        )
    if unlisted := tally.timed_out - len(tally.time_outs):
        yield b.Sentence(f"{unlisted:,} more timed out; --csv lists every race's seed and ending.")


def _real_table(retrials: Sequence[Retrial]) -> b.Table:
    rows = [
        [each.name, each.change, f"{batch.tally.races:,}", batch.standing, standing]
        for each, batch, standing in retrials
    ]
    return b.Table(["departure", "that is", "races", "verdict", "standing"], rows, prose=True)


def _real_table_sentence(raced: FieldRaces) -> str:
    if not raced.retrials:
        return "" if raced.retrials is None else "No departure was tried."
    overturners, unsettled = (
        [each.departure.name for each in raced.retrials if each.standing == standing]
        for standing in ("overturned", "unsettled")
    )
    doubt = f" These races cannot tell with {listed(unsettled)}." if unsettled else ""
    if overturners:
        cause = f"it is overturned by {listed(overturners)}"
        return f"On a real table the verdict may not hold: {cause}.{doubt}"
    if raced.batch.overall == "inconclusive":
        return "There is no verdict yet for a real table to overturn."
    return f"None of {plural(len(raced.retrials), 'departure')} overturns the verdict.{doubt}"
