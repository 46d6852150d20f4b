"""Exotic boards and payouts as each importer stores them, added to the tables of `layouts`.

A board is (race, bet type, status, minutes before the post or None, {selection: odds}); a payout is (race, bet type,
selection, yen). The names are spelled out here, apart from those in calib, so that a slip in either shows.
"""

from datetime import timedelta

from tests.sources import layouts

# The record's number, the slots for payouts, the blocks, and the digits of odds and of popularity.
SHAPES = {
    "quinella": (2, 3, 153, 6, 3),
    "wide": (3, 7, 153, 5, 3),
    "exacta": (4, 6, 306, 6, 3),
    "trio": (5, 3, 816, 6, 3),
    "trifecta": (6, 6, 4896, 7, 4),
}
STEMS = dict(zip(SHAPES, ["umaren", "wide", "umatan", "sanrenpuku", "sanrentan"], strict=True))
SHORT = dict(zip(SHAPES, ["Umaren", "Wide", "Umatan", "Sanren", "Sanrentan"], strict=True))


def with_pools(layout, races, boards, payouts):
    tables = layout(races)
    add_board, name_slot, hr_tables = _WRITERS[layout]

    def key(race):
        row = next(iter(layout([race]).values()))[0]
        return dict(list(row.items())[: 1 if layout is layouts.mykeibadb else 6])

    for race, bet_type, status, minutes, odds in boards:
        time = "00000000" if minutes is None else f"{race.post - timedelta(minutes=minutes):%m%d%H%M}"
        digits = SHAPES[bet_type][3]
        prices = [
            [_packed(selection)]
            + [price * digits if isinstance(price, str) else f"{round(price * 10):0{digits}}" for price in both]
            for selection, low in odds.items()
            for both in [[low, low if isinstance(low, str) or not low else low + 1][: 1 + (bet_type == "wide")]]
        ]
        add_board(tables, key(race), bet_type, status, time, prices, minutes is not None)
    for race in races:
        rows = [row for name in hr_tables for row in tables.get(name, []) if row.items() >= key(race).items()]
        for bet_type, (_, slots, *_) in SHAPES.items():
            paid = [(_packed(s), f"{yen:09}") for r, t, s, yen in payouts if r is race and t == bet_type]
            blank = (" " * (6 if bet_type.startswith("tri") else 4), " " * 9)
            for slot, (selection, yen) in enumerate((paid + [blank] * slots)[:slots], 1):
                for row in rows:
                    row |= name_slot(bet_type, slot, selection, yen)
    return tables


def _packed(selection):
    return "".join(f"{int(horse):02}" for horse in selection.split("-"))


def _named(price, single, low, high, selection):
    return dict(zip([selection, single] if len(price) == 2 else [selection, low, high], price, strict=True))


def _mykeibadb_board(tables, key, bet_type, status, time, prices, is_timed):
    name = f"odds{SHAPES[bet_type][0]}_{STEMS[bet_type]}" + "_jikeiretsu" * (is_timed and bet_type == "quinella")
    row = key | {"data_kubun": status, "happyo_tsukihi_jifun": time}
    tables[name] += [row | _named(price, "odds", "odds_saitei", "odds_saikou", "kumiban") for price in prices]


def _mykeibadb_slot(bet_type, slot, selection, yen):
    horses = {f"{STEMS[bet_type]}{slot}_kumiban{n // 2 + 1}": selection[n : n + 2] for n in range(0, len(selection), 2)}
    return horses | {f"{STEMS[bet_type]}{slot}_haraimodoshikin": yen}


def _pc_keiba_board(tables, key, bet_type, status, time, prices, is_timed):
    number, _, blocks, _, popularity = SHAPES[bet_type]
    packed = ["".join(price) + "1".zfill(popularity) for price in prices]
    text = (" " * len(packed[0])).join(packed).ljust(blocks * len(packed[0]))  # Blanks are horses that a field lacks.
    row = {"data_kubun": status, "happyo_tsukihi_jifun": time, f"odds_{STEMS[bet_type]}": text}
    tables[f"{'apd_sokuho' if is_timed else 'jvd'}_o{number}"].append(key | row)


def _pc_keiba_slot(bet_type, slot, selection, yen):
    return {f"haraimodoshi_{STEMS[bet_type]}_{slot}a": selection, f"haraimodoshi_{STEMS[bet_type]}_{slot}b": yen}


def _jvlink_to_sqlite_board(tables, key, bet_type, status, time, prices, is_timed):
    number, _, blocks, *_ = SHAPES[bet_type]
    prefix, info = f"{'RT' if is_timed else 'NL'}_O{number}", f"Odds{SHORT[bet_type]}Info"
    row = key | {"headDataKubun": status, "HappyoTime": time}
    for n, price in enumerate(prices if number > 4 else (prices + [[""] * len(prices[0])] * blocks)[:blocks]):
        cells = _named(price, "Odds", "OddsLow", "OddsHigh", "Kumi")
        if number > 4:
            tables[f"{prefix}_{info}"].append(key | {info + name: cell for name, cell in cells.items()})
        else:
            row |= {f"{info}{n}{name}": cell for name, cell in cells.items()}
    tables[f"{prefix}_ODDS_{SHORT[bet_type].upper()}"].append(row)


def _jvlink_to_sqlite_slot(bet_type, slot, selection, yen):
    name = f"Pay{STEMS[bet_type].title()}{slot - 1}"
    return {f"{name}Kumi": selection.strip(), f"{name}Pay": yen.strip()}


def _jrvltsql_board(tables, key, bet_type, status, time, prices, is_timed, has_text_odds=False):
    for selection, *odds in [*prices, ["TOTAL", *["-"] * (len(prices[0]) - 1)]]:
        if is_timed or not has_text_odds:
            odds = [int(price) / 10 if price.isdigit() else None for price in odds]
        cells = _named([selection, *odds], "Odds", "OddsLow", "OddsHigh", "Kumi")
        name = f"{'TS_SOKUHO' if is_timed else 'NL'}_O{SHAPES[bet_type][0]}"
        tables[name].append(key | {"DataKubun": status, "HassoTime": time} | cells)


def _jrvltsql_slot(bet_type, slot, selection, yen):
    name, n = "Sanrenfuku" if bet_type == "trio" else STEMS[bet_type].title(), slot if slot > 1 else ""
    return {f"{name}Kumi{n}": selection.strip() or None, f"{name}Pay{n}": int(yen) if yen.strip() else None}


def _everydb2_board(tables, key, bet_type, status, time, prices, is_timed):
    is_series = is_timed and bet_type == "quinella"
    name = ("N_JODDS_" if is_series else "S_ODDS_" if is_timed else "N_ODDS_") + SHORT[bet_type].upper()
    tables[f"{name}_HEAD"].append(key | {"DataKubun": status, "HappyoTime": time})
    when = {"HappyoTime": time} if is_series else {}
    tables[name] += [key | when | _named(price, "Odds", "OddsLow", "OddsHigh", "Kumi") for price in prices]


def _everydb2_slot(bet_type, slot, selection, yen):
    name = f"Pay{STEMS[bet_type].title()}"
    return {f"{name}Kumi{slot}": selection, f"{name}Pay{slot}": yen}


_WRITERS = {
    layouts.mykeibadb: (_mykeibadb_board, _mykeibadb_slot, ["haraimodoshi"]),
    layouts.pc_keiba: (_pc_keiba_board, _pc_keiba_slot, ["jvd_hr"]),
    layouts.jvlink_to_sqlite: (_jvlink_to_sqlite_board, _jvlink_to_sqlite_slot, ["NL_HR_PAY", "RT_HR_PAY"]),
    layouts.jrvltsql: (_jrvltsql_board, _jrvltsql_slot, ["NL_HR"]),
    layouts.jrvltsql_2: (lambda *board: _jrvltsql_board(*board, has_text_odds=True), _jrvltsql_slot, ["NL_HR"]),
    layouts.everydb2: (_everydb2_board, _everydb2_slot, ["N_HARAI"]),
}
