"""The user's database is left as it was found, and their secrets are kept."""

import subprocess
import tempfile
from pathlib import Path

import pytest

from calib.cli.inputs import init
from calib.config.file import parse_config
from calib.errors import CalibError
from calib.sources.pull import pull_sources
from tests.sources import layouts, servers
from tests.sources.race_set import race_set
from tests.sources.servers import needs

PREDICTION = "select 'r' as race_id, 1 as horse_no, 0.5 as value"


@pytest.mark.slow
@needs("pgbouncer")
def test_a_poolers_other_clients_can_still_write_and_calib_cannot(postgres, db, configure, select):
    name = postgres.create(layouts.mykeibadb(race_set(days=2)))
    postgres.execute(name, "create sequence counter")
    with servers.running_pgbouncer(postgres) as pooler:
        url = pooler.url(name)
        queries = {"reads": PREDICTION, "writes": PREDICTION.replace("1 as", "nextval('counter') as")}
        predictions = [{"url": url, "model": model, "query": query} for model, query in queries.items()]
        pulled = pull_sources(db, configure(races={"importer": "mykeibadb", "url": url}, predictions=predictions))
        assert list(pulled.failed_models) == ["writes"] and select("select count(*) > 0 from runners") == [(True,)]
        assert pooler.execute(name, "select nextval('counter')").strip() == b"1"
        assert pooler.execute(name, "show lock_timeout").strip() == b"0"
        with pytest.raises(CalibError, match="password is read from"):
            pull_sources(db, configure(races={"importer": "mykeibadb", "url": url.replace("me@", "me:wrong@")}))


@pytest.mark.slow
@needs("mariadbd", "openssl")
def test_a_mysql_certificate_is_verified_against_the_authority_given(mariadb, db, configure):
    def failure(server, authority):
        source = {"url": f"{server.url('mysql')}?ssl_ca={authority}", "model": "m", "query": PREDICTION}
        return pull_sources(db, configure(predictions=[source])).failed_models.get("m")

    with tempfile.TemporaryDirectory() as name:  # Outside pytest's folder, which the server's user may not enter.
        folder = Path(name)
        folder.chmod(0o755)
        for owner in ("own", "other"):
            request = (
                f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={owner} -keyout {owner}.key -out {owner}.pem"
            )
            subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
        (folder / "own.key").chmod(0o644)
        with servers.running_mariadb(f"--ssl-cert={folder}/own.pem", f"--ssl-key={folder}/own.key") as server:
            assert failure(server, folder / "own.pem") is None
            assert "CERTIFICATE_VERIFY_FAILED" in failure(server, folder / "other.pem")
        assert "Cannot connect" in failure(mariadb, folder / "own.pem")  # This one may offer no TLS at all.


@pytest.mark.parametrize(
    ("options", "password"),
    [
        ("sslpassword=s3cr", None),
        ("Password=s3cr", "s3cr"),
        ("sslmode=require&passwd=s3cr", "s3cr"),
        ("password=a&s3cr", "a&s3cr"),
        ("password=a&s3cr=b@c&sslmode=require", "a&s3cr=b@c"),
    ],
)
def test_a_secret_among_the_options_is_used_but_never_shown(tmp_path, capsys, configure, options, password):
    url = f"postgresql://me@127.0.0.1/keiba?{options}"
    config = configure(races={"importer": "mykeibadb", "url": url})
    address = config.sources.races.url
    assert (
        address.password.get_secret_value() == password
        if password
        else address.all_options() == {"sslpassword": "s3cr"}
    )
    assert ("sslmode=require" in str(address)) == ("sslmode" in options)
    init(importer="mykeibadb", url=url, config=tmp_path / "config.yaml")
    written = (tmp_path / "config.yaml").read_text(encoding="utf-8")
    assert "s3cr" not in f"{address} {config!r} {config.model_dump_json()} {written} {capsys.readouterr()}"


@pytest.mark.parametrize(
    "text",
    [
        "database: postgresql://me:s3cr@db/keiba",
        "{database: k.duckdb, report: {path: 'https://me:s3cr@db/report.html'}}",
        "{database: k.duckdb, sources: {predictions: [{path: 'mysql://me:s3cr@db/keiba'}]}}",
        "{database: k.duckdb, sources: {races: {importer: mykeibadb, url: 'mysql://me@db/keiba?token=s3cr'}}}",
        "{database: k.duckdb, sources: {races: {importer: mykeibadb, url: 'postgres://db/k?sslmode=require&token=s3cr'}}}",
        "{database: k.duckdb, sources: {races: {importer: everydb2, url: 'sqlite:///k.db?key=s3cr'}}}",
    ],
)
def test_a_url_in_the_wrong_place_or_with_an_unknown_option_is_refused_unquoted(tmp_path, text):
    with pytest.raises(CalibError, match="URL|libpq") as refused:
        parse_config(text, tmp_path / "config.yaml")
    assert "s3cr" not in str(refused.value)


def test_a_users_tables_named_like_temporary_ones_are_kept(db, load, select):
    names = [
        "incoming_groups",
        "incoming_rows",
        "incoming_imports",
        "incoming_runners",
        "merged_runners",
        "touched_races",
    ]
    for name in names:
        db.connection.execute(f"create table {name} as select 7 as mine")
    load("results", "race_id,race_date,horse_no,finish_pos\nr,2024-01-01,1,1\n")
    load("predictions", "race_id,horse_no,value\nr,1,0.5\n")
    assert [select(f"from stored.main.{name}") for name in names] == [[(7,)]] * len(names)
