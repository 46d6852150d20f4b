"""What `calib compare` prints."""

from calib.config.settings import Config
from calib.console.tables import markdown_table
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows, markets
from calib.warehouse.publication import reading


def describe_comparison(config: Config) -> str:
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
    sections = [
        f"In the market {market}:\n\n{text}" if len(names) > 1 else text for market, text in rivalries.items() if text
    ]
    sections.append(
        f"Methods, best first:\n\n{markdown_table(by_method)}" if methods else "Too few races to compare methods."
    )
    return "\n\n".join(sections)


def _models(db: Database, market: str) -> str:
    gains, rivals = (db.rows(f"queries/report/{name}", market=market) for name in ("gain_rivals", "rivals"))
    sections = [_for_betting(gains)] if gains else []
    if rivals:
        by_model = [
            {
                "model": row["model"],
                "shared races": f"{row['n_races']:,}",
                "winner log loss, against it": _ranged(row, "difference"),
            }
            for row in rivals
        ]
        sections.append(
            f"Without odds, the best p_win is that of {rivals[0]['other_model']}:\n\n{markdown_table(by_model)}"
        )
    return "\n\n".join(sections)


def _for_betting(gains: list[Row]) -> str:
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
    return f"{answer.format(**leader)}\n\n{markdown_table(table)}"


def _ranged(row: Row, name: str) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return f"{row[name]:+z.5f}" + ("" if low is None else f" ({low:+z.5f} to {high:+z.5f})")
