"""One seeded set of JRA races that holds every trap, and the files that say the same."""

import csv
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta

VENUES = {"05": "tokyo", "06": "nakayama"}
SURFACES = {"11": "turf", "24": "dirt", "52": "jump"}
MISHAPS = {1: "scratched", 2: "scratched", 3: "scratched", 4: "did_not_finish", 5: "disqualified"}


@dataclass
class Horse:
    no: int
    odds: float | None
    position: int = 0
    abnormal: int = 0
    win: int = 0
    place: int = 0
    status: str | None = None  # The race's, unless given.


@dataclass
class Snapshot:
    minutes_before: int
    status: str
    odds: dict[int, str]
    is_kept: bool = True


@dataclass
class Race:
    post: datetime
    venue: str
    meeting: int
    day: int
    no: int
    horses: list[Horse]
    status: str = "7"
    track: str = "11"
    places: int = 3
    series: list[Snapshot] = field(default_factory=list)

    @property
    def key(self):
        return f"{self.post:%Y%m%d}{self.venue}{self.meeting:02}{self.day:02}{self.no:02}"

    @property
    def is_real(self):
        return self.venue in VENUES and self.status not in "019"

    @property
    def is_settled(self):
        return any(horse.position == 1 for horse in self.horses)

    @property
    def runners(self):
        return [horse for horse in self.horses if horse.no and horse.status != "0"]

    def prices(self, factor=1.0):
        return {horse.no: tenths(max(1, (horse.odds or 0) * factor) if horse.odds else 0) for horse in self.runners}


def tenths(odds):
    return f"{min(round((odds or 0) * 10), 9999):04}"


def field_of(rng, size):
    strengths = [rng.lognormvariate(0, 0.9) for _ in range(size)]
    horses = [Horse(no, max(1.1, round(0.8 * sum(strengths) / s, 1))) for no, s in enumerate(strengths, 1)]
    for position, horse in enumerate(sorted(horses, key=lambda h: rng.expovariate(1 / h.odds)), 1):
        horse.position = position
        horse.win = round(horse.odds * 100) * (position == 1)
        horse.place = (100 + round(horse.odds) * 20) * (position <= (3 if size >= 8 else 2))
    return horses


def unrun(race, status):
    race.status = status
    for horse in race.horses:
        horse.position = horse.win = horse.place = 0
    return race


def race_set(days=30):
    """Twelve races a week from New Year's Day 2024. The traps come last, where a calibrator already exists."""
    rng = random.Random(7)
    races = []
    for week in range(days):
        for no in range(1, 13):
            post = datetime(2024, 1, 1, 9, 20) + timedelta(weeks=week, minutes=30 * no)
            horses = field_of(rng, rng.randint(8, 12))
            track = rng.choice(list(SURFACES))
            races.append(Race(post, "05" if week % 2 else "06", week // 12 + 1, week % 12 + 1, no, horses, track=track))
    for race in [races[0], *races[-24:]]:  # The first one's series starts in the year before.
        race.series = [
            Snapshot(minutes, "1", race.prices(1 + minutes / 5000), is_kept=minutes not in (2, 30, 1600))
            for minutes in (1600, 1500, 800, 300, 70, 30, 20, 6, 2)
        ] + [Snapshot(-9, "4", race.prices(), is_kept=False)]
    stale, mishaps, dead_heat, small, partial, floor, cancelled, deleted, listed, card, early, _ = races[-12:]

    stale.horses += [Horse(0, None, status="1"), Horse(0, None, status="1"), Horse(15, None, status="0")]
    losers = sorted(mishaps.horses, key=lambda horse: -horse.position)
    for horse, code in zip(losers, (1, 3, 4, 5, 7), strict=False):
        horse.abnormal, horse.position = code, horse.position * (code == 7)
        horse.odds = horse.odds if code > 3 else None
    mishaps.series = [Snapshot(20, "1", mishaps.prices() | {losers[0].no: "----", losers[1].no: "****"})]
    dead_heat.horses = [Horse(1, 8.0, 1, win=360, place=150), Horse(2, 4.0, 1, win=220, place=120)]
    dead_heat.horses += [Horse(3, 3.0, 3, place=110), Horse(4, 10.0, 3, place=200)]
    dead_heat.horses += [Horse(no, 9.0, no) for no in range(5, 9)]
    small.horses, small.places = field_of(rng, 7), 2
    dead_heat.series = small.series = []
    partial.status = "3"
    for horse in partial.horses:
        horse.position *= horse.position <= 3
    max(floor.horses, key=lambda horse: horse.position).odds = 999.9
    unrun(cancelled, "9"), unrun(deleted, "0"), unrun(listed, "1")
    listed.horses, listed.series = [Horse(0, None), Horse(0, None)], []
    unrun(card, "2").series = [Snapshot(2, "1", card.prices() | {1: "0000", 2: "----"})]
    early.series = [Snapshot(20, "1", early.prices(1.2)), Snapshot(7, "3", early.prices(), is_kept=False)]
    rerun = Race(
        cancelled.post + timedelta(days=1),
        cancelled.venue,
        cancelled.meeting,
        cancelled.day,
        cancelled.no,
        field_of(rng, 9),
    )
    abroad = [Race(card.post, venue, 1, 1, 1, field_of(rng, 8), status) for venue, status in (("44", "A"), ("A4", "B"))]
    return [*races, rerun, *abroad]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    return path


def result_rows(races):
    return [
        {
            "race_id": race.key,
            "race_date": race.post.date(),
            "post_time": race.post,
            "venue": VENUES[race.venue],
            "surface": SURFACES[race.track],
            "distance_m": 1600,
            "going": "yielding" if race.track == "24" else "firm",
            "places_paid": race.places,
            "horse_no": horse.no,
            "horse_name": f"ウマ{horse.no}",
            "status": MISHAPS.get(horse.abnormal, "finished" if race.is_settled else "entered"),
            "finish_pos": horse.position or None,
            "win_odds": horse.odds if race.is_settled else None,
            "place_odds_low": 1.1 if race.is_settled and horse.odds else None,
            "place_odds_high": 2.5 if race.is_settled and horse.odds else None,
            "win_payout": horse.win or None,
            "place_payout": horse.place or None,
        }
        for race in races
        if race.is_real
        for horse in race.runners
    ]


def place_odds(win_odds):
    return ("0011", "0025") if win_odds.isdigit() and int(win_odds) else (win_odds, win_odds)


def odds_rows(races):
    return [
        {
            "race_id": race.key,
            "horse_no": no,
            "observed_at": race.post - timedelta(minutes=snapshot.minutes_before),
            "win_odds": odds,
            "place_odds_low": place_odds(odds)[0],
            "place_odds_high": place_odds(odds)[1],
        }
        for race in races
        if race.is_real
        for snapshot in race.series
        if snapshot.is_kept
        for no, odds in snapshot.odds.items()
    ]


def prediction_rows(races):
    """An overconfident model, under netkeiba's ids."""
    rng = random.Random(11)
    return [
        {
            "race_id": race.key[:4] + race.key[8:],
            "horse_no": horse.no,
            "value": round(min(0.95, (rng.uniform(0.6, 1.4) / (horse.odds or 20)) ** 1.3), 6),
        }
        for race in races
        if race.is_real
        for horse in race.runners
    ]
