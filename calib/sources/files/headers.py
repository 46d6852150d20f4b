"""Which column of a user's table holds which field."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from calib.config.sources import Kind, Layout
from calib.errors import CalibError

What = Literal["results", "predictions", "odds"]

# Each field's other usual names, as `plain` spells them.
_KEY = {
    "race_id": "racecode racekey レースid レースid新 レースid旧 レースコード レースキー 競走id",
    "horse_no": "horsenumber horsenum umaban runnerno runnernumber 馬番 馬番号",
    "race_date": "date kaisaidate 日付 開催日 年月日 開催年月日",
    "year": "kaisainen idyear 年 開催年",
    "month_day": "kaisaigappi kaisaitsukihi idmonthday 月日 開催月日",
    "venue": "venuecode racecourse jyocd idjyocd keibajo keibajocode 場 場所 場名 競馬場 場コード 競馬場コード",
    "meeting": "kai kaiji idkaiji kaisaikai kaisaikaiji 回 回次 開催回",
    "day": "nichiji nichime idnichiji kaisainichime kaisainichiji 日目 日次 開催日目",
    "race_no": "race racenum racenumber idracenum racebango r レース レース番号",
}
_ODDS = {
    "win_odds": "odds tanshoodds tanodds 単勝 単勝オッズ オッズ",
    "place_odds_low": "fukuoddslow 複勝オッズ下限 複勝下限",
    "place_odds_high": "fukuoddshigh 複勝オッズ上限 複勝上限",
}
_VALUES_BY_KIND: dict[Kind, str] = {
    "win": "pwin winprob winproba winprobability probwin predwin predprobaw pmdl "
    "勝率 予測勝率 勝ち確率 単勝確率 1着確率",
    "top3": "ptop3 top3 top3prob top3probability pplace placeprob placeprobability predprobap pfukushohit "
    "複勝率 予測複勝率 複勝確率 3着内率 3着内確率",
    "score": "score predscore rankscore スコア 予測スコア 総合スコア 指数",
}
_ANY_VALUE = "p pred prediction prob proba probability predprob predproba ypred 予測 予測値 予測確率 確率"
FIELDS: dict[What, dict[str, str]] = {
    "results": _KEY
    | _ODDS
    | {
        "finish_pos": "finishposition finishingposition finish position kakuteichakujun kakuteijyuni 着順 確定着順",
        "status": "状態",
        "win_payout": "単勝払戻 単勝払戻金 単勝配当",
        "place_payout": "複勝払戻 複勝払戻金 複勝配当",
        "post_time": "starttime hassojikoku 発走 発走時刻 発走時間",
        "surface": "芝ダ 芝ダート",
        "distance_m": "distance kyori 距離",
        "going": "馬場状態",
        "horse_name": "bamei 馬名",
        "places_paid": "",
    },
    "predictions": _KEY
    | {
        "value": " ".join([_ANY_VALUE, *_VALUES_BY_KIND.values()]),
        "model": "modelname modeltype モデル モデル名",
        "kind": "",
        "predicted_at": "predictiontime asofdatetime 予測日時 予想日時",
    },
    "odds": _KEY | _ODDS | {"observed_at": "timestamp datetime 取得日時 発表日時"},
}
_REQUIRED: dict[What, list[str]] = {"results": [], "predictions": ["value"], "odds": ["observed_at", "win_odds"]}
_SPLIT_KEYS = [
    {"race_date", "venue", "race_no"},
    {"year", "month_day", "venue", "race_no"},
    {"year", "venue", "meeting", "day", "race_no"},
]


def plain(name: str) -> str:
    """A column name without its letter case, width, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


class Header:
    """Recognises the column names of one kind of table."""

    def __init__(self, what: What, layout: Layout) -> None:
        if unknown := layout.columns.keys() - FIELDS[what].keys():
            raise CalibError(f"`columns` has {min(unknown)!r}, but the fields are {', '.join(FIELDS[what])}.")
        self.what = what
        self.layout = layout
        self.names = {field: {plain(field), *others.split()} for field, others in FIELDS[what].items()}
        if layout.model and what == "predictions":  # Only a column that is plainly the model outranks the setting.
            self.names["model"] = set() if layout.models else {"model"}

    def likeness(self, row: Sequence[str]) -> int:
        """How many fields a row names. The header is the row that names most."""
        cells = {plain(cell) for cell in row}
        chosen = {field: {plain(name)} for field, name in self.layout.columns.items()}
        return sum(bool(cells & names) for names in (self.names | chosen).values())

    def positions(self, row: Sequence[str]) -> dict[str, int]:
        """The column of each field that the table has."""
        candidates = {field: found for field in self.names if (found := self._candidates(field, row))}
        if "race_id" in candidates:
            unused = (
                _KEY.keys() - {"race_id", "horse_no"} - ({"race_date", "venue"} if self.what == "results" else set())
            )
            candidates = {field: found for field, found in candidates.items() if field not in unused}
        missing = [
            field for field in _REQUIRED[self.what] + list(self.layout.columns) if not self._candidates(field, row)
        ]
        if "race_id" not in candidates and not any(key <= candidates.keys() for key in _SPLIT_KEYS):
            missing.insert(0, "race_id")
        if self.what == "results" and not candidates.keys() & {"race_date", "month_day"}:
            missing.append("race_date")
        if missing:
            wanted = self.layout.columns.get(missing[0], missing[0])
            raise CalibError(f"no column {wanted} among {_listed(row)}. {_how_to_name(missing[0], 'NAME')}")
        for field, found in candidates.items():
            if len(found) > 1:
                names = [row[position] for position in found]
                raise CalibError(f"{field} could be any of {_listed(names)}. {_how_to_name(field, names[0])}")
        return {field: found[0] for field, found in candidates.items()}

    def _candidates(self, field: str, row: Sequence[str]) -> list[int]:
        def among(names: set[str]) -> list[int]:
            taken = self.layout.columns.values() if field not in self.layout.columns else ()
            return [position for position, cell in enumerate(row) if plain(cell) in names and cell not in taken]

        if chosen := self.layout.columns.get(field):
            return [position for position, cell in enumerate(row) if cell == chosen] or among({plain(chosen)})
        if field != "value":
            return among({plain(field)} & self.names[field]) or among(self.names[field])
        kind = self.layout.kind
        of_kind = among({"value", *_ANY_VALUE.split(), *_VALUES_BY_KIND[kind].split()}) if kind else []
        return of_kind or among(self.names[field])


def kind_named_by(column: str) -> Kind:
    """The kind of value that a column's name implies."""
    return next((kind for kind, names in _VALUES_BY_KIND.items() if plain(column) in names.split()), "win")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:40] if name) or "no names"


def _how_to_name(field: str, column: str) -> str:
    return f"Name it with `columns: {{{field}: {column}}}` in the source, or --columns.{field} {column}."
