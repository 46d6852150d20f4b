"""What `calib compare` prints."""

from calib.config.settings import Config
from calib.console.printout import Block, Printout
from calib.console.tables import Table
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows, markets
from calib.warehouse.publication import reading


def describe_comparison(config: Config) -> Printout:
    with reading(config.database) as db:
        methods, names = labelled_rows(db, "queries/report/methods"), markets(db)
        rivalries = {market: _models(db, market) for market in names}
    by_method = [
        {
            "model": row["label"],
            "method": row["method"] + (", normalised" if row["is_normalized"] and row["method"] in TEXTBOOK else ""),
            "races": f"{row['n_races']:,}",
            "log loss": f"{row['log_loss']:.5f}",
            "against the one in use": "in use" if row["in_use"] else _ranged(row, "difference"),
        }
        for row in methods
    ]
    blocks: list[Block] = []
    for market, own in rivalries.items():
        blocks += [f"In the market {market}:", *own] if own and len(names) > 1 else own
    return Printout(
        *blocks, "Methods, best first:" if methods else "Too few races to compare methods.", Table.of(by_method)
    )


def _models(db: Database, market: str) -> list[Block]:
    gains, rivals = (db.rows(f"queries/report/{name}", market=market) for name in ("gain_rivals", "rivals"))
    blocks = _for_betting(gains) if gains else []
    if rivals:
        by_model = [
            {
                "model": row["model"],
                "shared races": f"{row['n_races']:,}",
                "winner log loss, against it": _ranged(row, "difference"),
            }
            for row in rivals
        ]
        blocks += [f"Without odds, the best p_win is that of {rivals[0]['other_model']}:", Table.of(by_model)]
    return blocks


def _for_betting(gains: list[Row]) -> list[Block]:
    leader = gains[0]
    if leader["allows_stake"]:
        answer = "For betting, {model} leads: of the models whose verdict allows a stake, it adds most to the odds."
    elif leader["verdict"] == "unverified":
        answer = "For betting, {model} seems to add most to the odds, but it is unverified and gets no stake."
    else:
        answer = "For betting, no model's verdict allows a stake. The others are held against {model}."
    table = [
        {
            "model": row["model"],
            "verdict": row["verdict"],
            "races": f"{row['n_priced_races']:,}",
            "gain over the odds": _ranged(row, "gain"),
            f"against {leader['model']}, same races": "" if row["is_leader"] else _ranged(row, "gain_difference"),
        }
        for row in gains
    ]
    return [answer.format(**leader), Table.of(table)]


def _ranged(row: Row, name: str) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return f"{row[name]:+z.5f}" + ("" if low is None else f" ({low:+z.5f} to {high:+z.5f})")
