"""Races as each importer stores them: a function for each, giving rows by table name."""

from collections import defaultdict
from datetime import timedelta

from tests.sources.race_set import Snapshot, place_odds, tenths


def _key(race, names):
    key = race.key
    return dict(zip(names.split(), (key[:4], key[4:8], key[8:10], key[10:12], key[12:14], key[14:]), strict=True))


def _race(race, names):
    going = ("0", "3") if race.track == "24" else ("1", "0")
    return dict(zip(names.split(), (race.status, f"{race.post:%H%M}", race.track, "1600", *going), strict=True))


def _runners(race, names):
    for horse in race.horses:
        name = f"ウマ{horse.no}".ljust(18, "　")
        odds = tenths(horse.odds if race.is_settled else None)
        values = (
            horse.status or race.status,
            f"{horse.no:02}",
            name,
            str(horse.abnormal),
            f"{horse.position:02}",
            odds,
        )
        yield dict(zip(names.split(), values, strict=True))


def _payouts(race, name_slot):
    """Slots in order of horse number, so that slot and position disagree."""
    row = {}
    for bet, slots in (("win", 3), ("place", 5)):
        paid = [(f"{horse.no:02}", f"{getattr(horse, bet):09}") for horse in race.horses if getattr(horse, bet)]
        for slot, values in enumerate((paid + [(" " * 2, " " * 9)] * slots)[:slots], 1):
            row |= dict(zip(name_slot(bet == "win", slot), values, strict=True))
    return row


def _snapshots(race):
    """Whether it is of the series, its status and time, and each horse's number and three prices."""
    stored = [Snapshot(0, "5", race.prices())] if race.is_settled else race.series[-1:]
    for is_series, snapshot in [(False, s) for s in stored] + [(True, s) for s in race.series]:
        time = f"{race.post - timedelta(minutes=snapshot.minutes_before):%m%d%H%M}"
        prices = [(f"{no:02}", odds, *place_odds(odds)) for no, odds in snapshot.odds.items()]
        yield is_series, snapshot.status, "00000000" if snapshot.status == "5" else time, prices


def mykeibadb(races):
    tables = defaultdict(list)
    for race in races:
        key = {"race_code": race.key}
        names = "data_kubun hasso_jikoku track_code kyori shiba_babajotai_code dirt_babajotai_code"
        tables["race_shosai"].append(key | _race(race, names))
        names = "data_kubun umaban bamei ijo_kubun_code kakutei_chakujun tansho_odds"
        tables["umagoto_race_joho"] += [key | row for row in _runners(race, names)]
        if race.is_settled:
            slots = _payouts(
                race, lambda win, n: [f"{'tansho' if win else 'fukusho'}{n}_{c}" for c in ("umaban", "haraimodoshikin")]
            )
            tables["haraimodoshi"].append(key | {"data_kubun": "2"} | slots)
        for is_series, status, time, prices in _snapshots(race):
            row, when = key | {"data_kubun": status}, {"happyo_tsukihi_jifun": time}
            suffix = "_jikeiretsu" * is_series
            tables[f"odds1{suffix}"].append(row | when | {"fukusho_chakubarai_key": str(race.places)})
            row |= when if is_series else {}
            for no, win, low, high in prices:
                tables[f"odds1_tansho{suffix}"].append(row | {"umaban": no, "odds": win})
                tables[f"odds1_fukusho{suffix}"].append(row | {"umaban": no, "odds_saitei": low, "odds_saikou": high})
    return tables


def pc_keiba(races):
    tables = defaultdict(list)
    for race in races:
        key = _key(race, "kaisai_nen kaisai_tsukihi keibajo_code kaisai_kai kaisai_nichime race_bango")
        names = "data_kubun hasso_jikoku track_code kyori babajotai_code_shiba babajotai_code_dirt"
        tables["jvd_ra"].append(key | _race(race, names))
        names = "data_kubun umaban bamei ijo_kubun_code kakutei_chakujun tansho_odds"
        tables["jvd_se"] += [key | row for row in _runners(race, names)]
        if race.is_settled:
            slots = _payouts(
                race, lambda win, n: [f"haraimodoshi_{'tansho' if win else 'fukusho'}_{n}{c}" for c in "ab"]
            )
            tables["jvd_hr"].append(key | {"data_kubun": "2"} | slots)
        for is_series, status, time, prices in _snapshots(race):
            row = {"data_kubun": status, "happyo_tsukihi_jifun": time, "fukusho_chakubarai_key": str(race.places)}
            row["odds_tansho"] = "".join(f"{no}{win}01" for no, win, _, _ in prices).ljust(224)
            row["odds_fukusho"] = "".join(f"{no}{low}{high}01" for no, _, low, high in prices)
            tables["apd_sokuho_o1" if is_series else "jvd_o1"].append(key | row)
    return tables


def pc_keiba_with_local(races, local_races):
    tables = pc_keiba(races)
    for name, rows in pc_keiba(local_races).items():
        tables[name.replace("jvd", "nvd")] += rows
    return tables


def jvlink_to_sqlite(races):
    tables = defaultdict(list)
    for race in races:
        key = _key(race, "idYear idMonthDay idJyoCD idKaiji idNichiji idRaceNum")
        prefix = "RT" if race.status == "3" else "NL"
        runner_names = "headDataKubun Umaban Bamei IJyoCD KakuteiJyuni Odds"
        names = "headDataKubun HassoTime TrackCD Kyori TenkoBabaSibaBabaCD TenkoBabaDirtBabaCD"
        tables[f"{prefix}_RA_RACE"].append(key | _race(race, names))
        tables[f"{prefix}_SE_RACE_UMA"] += [key | row for row in _runners(race, runner_names)]
        if prefix == "RT":  # The stored tables still hold the card.
            card = {"headDataKubun": "2", "KakuteiJyuni": "00", "Odds": "0000"}
            tables["NL_RA_RACE"].append(key | _race(race, names) | {"headDataKubun": "2"})
            tables["NL_SE_RACE_UMA"] += [key | row | card for row in _runners(race, runner_names)]
        if race.is_settled:
            slots = _payouts(
                race, lambda win, n: [f"Pay{'Tansyo' if win else 'Fukusyo'}{n - 1}{c}" for c in ("Umaban", "Pay")]
            )
            tables[f"{prefix}_HR_PAY"].append(key | {"headDataKubun": "2"} | {k: v.strip() for k, v in slots.items()})
        for is_series, status, time, prices in _snapshots(race):
            row = {"headDataKubun": status, "HappyoTime": time, "FukuChakuBaraiKey": str(race.places)}
            for n, (no, win, low, high) in enumerate((prices + [("",) * 4] * 28)[:28]):
                row |= {f"OddsTansyoInfo{n}Umaban": no, f"OddsTansyoInfo{n}Odds": win, f"OddsFukusyoInfo{n}Umaban": no}
                row |= {f"OddsFukusyoInfo{n}OddsLow": low, f"OddsFukusyoInfo{n}OddsHigh": high}
            tables[f"{'RT' if is_series else 'NL'}_O1_ODDS_TANFUKUWAKU"].append(key | row)
    return tables


_KEY = "Year MonthDay JyoCD Kaiji Nichiji RaceNum"
_RACE = "DataKubun HassoTime TrackCD Kyori SibaBabaCD DirtBabaCD"
_RUNNER = "DataKubun Umaban Bamei IJyoCD KakuteiJyuni Odds"
_INTEGERS = ["Year", "MonthDay", "Kaiji", "Nichiji", "RaceNum", "Kyori", "Umaban", "KakuteiJyuni"]
_PRICES = ["Umaban", "TanOdds", "FukuOddsLow", "FukuOddsHigh"]


def jrvltsql(races, has_text_odds=False):
    def converted(row, keep_odds=False):
        for name, text in row.items():
            if "Odds" in name and not keep_odds:
                row[name] = int(text) / 10 if text.isdigit() else None
            elif name in _INTEGERS or "Pay" in name:
                row[name] = int(text) if text.isdigit() else None
            else:
                row[name] = text.strip() or None
        return row

    tables = defaultdict(list)
    for race in races:
        key = _key(race, _KEY)
        tables["NL_RA"].append(converted(key | _race(race, _RACE)))
        tables["NL_SE"] += [converted(key | row) for row in _runners(race, _RUNNER)]
        if race.is_settled:
            slots = _payouts(
                race, lambda win, n: [f"{'Tan' if win else 'Fuku'}{c}{n if n > 1 else ''}" for c in ("Umaban", "Pay")]
            )
            tables["NL_HR"].append(converted(key | {"DataKubun": "2"} | slots))
        for is_series, status, time, prices in _snapshots(race):
            row = key | {"DataKubun": status, "HassoTime": time, "FukuChakubaraiKey": str(race.places)}
            tables["TS_O1" if is_series else "NL_O1"] += [
                converted(row | dict(zip(_PRICES, price, strict=True)), has_text_odds and not is_series)
                for price in [*prices, ("00", "", "", "")]
            ]
    return tables


def jrvltsql_2(races):
    return jrvltsql(races, has_text_odds=True)


def everydb2(races):
    tables = defaultdict(list)
    for race in races:
        key = _key(race, _KEY)
        tables["N_RACE"].append(key | _race(race, _RACE))
        tables["N_UMA_RACE"] += [key | row for row in _runners(race, _RUNNER)]
        if race.is_settled:
            slots = _payouts(
                race, lambda win, n: [f"Pay{'Tansyo' if win else 'Fukusyo'}{c}{n}" for c in ("Umaban", "Pay")]
            )
            tables["N_HARAI"].append(key | {"DataKubun": "2"} | slots)
        for is_series, status, time, prices in _snapshots(race):
            name = "N_JODDS_TANPUKU" if is_series else "N_ODDS_TANPUKU"
            header = {"DataKubun": status, "HappyoTime": time, "FukuChakuBaraiKey": str(race.places)}
            tables[f"{name}WAKU_HEAD"].append(key | header)
            when = {"HappyoTime": time} if is_series else {}
            tables[name] += [key | when | dict(zip(_PRICES, price, strict=True)) for price in prices]
    return tables


def notices(layout, scratches, post_times):
    """The tables of AV records (race, status, horse) and TC records (race, announced, old hhmm, new hhmm)."""
    names, times = {
        mykeibadb: (
            "shussotorikeshi_kyosojogai hassojikoku_henko data_kubun umaban",
            "happyo_tsuikihi_jifun henkomae_hasso_jikoku henkogo_hasso_jikoku",
        ),
        pc_keiba: ("jvd_av jvd_tc data_kubun umaban", "happyo_tsukihi_jifun hasso_jikoku_henkomae hasso_jikoku"),
        jvlink_to_sqlite: (
            "RT_AV_INFO RT_TC_INFO headDataKubun Umaban",
            "HappyoTime TCInfoBeforeJi TCInfoBeforeFun TCInfoAfterJi TCInfoAfterFun",
        ),
        jrvltsql: ("RT_AV RT_TC DataKubun Umaban", "HappyoTime MaeJi MaeFun AtoJi AtoFun"),
        everydb2: ("S_TORIKESI_JYOGAI S_HASSOU_JIKOKU_CHANGE DataKubun Umaban", "HappyoTime MaeJi MaeFun AtoJi AtoFun"),
    }[layout]
    (av, tc, status, horse), times = names.split(), times.split()

    def key(race):
        row = next(iter(layout([race]).values()))[0]
        return dict(list(row.items())[: 1 if layout is mykeibadb else 6])

    tables = defaultdict(list)
    for race, code, no in scratches:
        tables[av].append(key(race) | {status: code, horse: no if layout is jrvltsql else f"{no:02}"})
    for race, announced, old, new in post_times:
        values = [old, new] if len(times) == 3 else [old[:2], old[2:], new[:2], new[2:]]
        row = dict(zip(times, [f"{race.post:%m%d}{announced}", *values], strict=True))
        tables[tc].append(key(race) | {status: "1"} | row)
    return tables
