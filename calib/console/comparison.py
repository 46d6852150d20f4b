"""What `calib compare` prints."""

from calib.config.settings import Config
from calib.console.tables import markdown_table
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.warehouse.database import Row
from calib.warehouse.publication import reading


def describe_comparison(config: Config) -> str:
    with reading(config.database) as db:
        methods, rivals = db.rows("queries/report/methods"), db.rows("queries/report/rivals")
    by_method = [
        {
            "model": row["model"],
            "method": row["method"] + (", normalised" if row["is_normalized"] and row["method"] in TEXTBOOK else ""),
            "races": f"{row['n_races']:,}",
            "log loss": f"{row['log_loss']:.5f}",
            "against the one in use": "in use" if row["in_use"] else _difference(row),
        }
        for row in methods
    ]
    sections = [
        f"Methods, best first:\n\n{markdown_table(by_method)}" if methods else "Too few races to compare methods."
    ]
    if rivals:
        by_model = [
            {
                "model": row["model"],
                "shared races": f"{row['n_races']:,}",
                "winner log loss, against it": _difference(row),
            }
            for row in rivals
        ]
        sections.append(f"The leading model is {rivals[0]['other_model']}:\n\n{markdown_table(by_model)}")
    return "\n\n".join(sections)


def _difference(row: Row) -> str:
    interval = "" if row["difference_low"] is None else " ({difference_low:+.5f} to {difference_high:+.5f})"
    return ("{difference:+.5f}" + interval).format(**row)
