"""A folder laid out as a user's would be: input files, a config and a database."""

from pathlib import Path

from calib.config.file import load_config
from calib.demo.world import World, make_exotics, make_world
from calib.errors import CalibError
from calib.sources.files.imports import import_files
from calib.warehouse.publication import writing

CONFIG = """# Written by `calib demo`. `calib init` writes one with every setting.
database: demo.duckdb
models:
  sharp: {out_of_sample: true}  # Without this, its verdict would be `unverified`.
betting:
  bankroll: 300000
"""
RACES_WITH_BOARDS = {"quinella": 1200, "wide": 48, "exacta": 48, "trio": 48, "trifecta": 48}


def create_demo(folder: Path) -> Path:
    """Fill `folder` and return its config file. Nothing that exists is replaced."""
    config_file = folder / "config.yaml"
    if config_file.exists() and config_file.read_bytes().startswith(CONFIG.splitlines()[0].encode()):
        if load_config(config_file).database.exists():
            return config_file
    elif folder.exists() and any(folder.iterdir()):
        raise CalibError(f"{folder} is not empty. Name a new folder for the demo.")
    folder.mkdir(parents=True, exist_ok=True)
    config_file.write_text(CONFIG, encoding="utf-8")
    config = load_config(config_file)
    world = make_world(now=config.now(), edge=0.6)
    save_world(world, folder)
    for what, table in make_exotics(world, RACES_WITH_BOARDS).items():
        table.to_parquet(folder / f"{what}.parquet", index=False)
    import_folder(folder, config.database)
    return config_file


def save_world(world: World, folder: Path) -> None:
    world.results.drop(columns="true_p", errors="ignore").to_parquet(folder / "results.parquet", index=False)
    world.predictions.to_parquet(folder / "predictions.parquet", index=False)
    world.odds.to_parquet(folder / "odds.parquet", index=False)


def import_folder(folder: Path, database: Path) -> None:
    """Load whichever of results.parquet, predictions.parquet and so on the folder holds."""
    with writing(database, wait_seconds=0) as db:
        for what in ("results", "predictions", "odds", "boards", "payouts"):
            if (path := folder / f"{what}.parquet").exists():
                import_files(db, what, [path])
