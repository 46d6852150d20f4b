"""A database's URL, taken apart so that printing it shows only what is known to be harmless."""

import re
from typing import Any, Literal
from urllib.parse import quote, unquote, unquote_plus, urlencode

from pydantic import Field, SecretStr, model_validator

from calib.config.section import ConfigPath, Section

_ENGINES = {"postgresql": "postgresql", "postgres": "postgresql", "mysql": "mysql", "mariadb": "mysql"}
# The password runs to the last @, since people type / # ? and @ into it unescaped.
_SERVER_URL = re.compile(
    r"(?P<scheme>\w+)(?:\+\w+)?://(?:(?P<user>[^:/]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>\[[^]]+\]|[^:/?@]*)(?::(?P<port>\d{1,5}))?/(?P<name>[^?@]+)"
)

# libpq's connection parameters, and the two that calib takes for MySQL.
_HARMLESS = """
    application_name channel_binding charset client_encoding connect_timeout dbname fallback_application_name
    gssdelegation gssencmode gsslib host hostaddr keepalives keepalives_count keepalives_idle keepalives_interval
    krbsrvname load_balance_hosts max_protocol_version min_protocol_version oauth_client_id oauth_issuer oauth_scope
    options passfile port replication require_auth requirepeer requiressl service ssl_ca ssl_max_protocol_version
    ssl_min_protocol_version sslcert sslcertmode sslcompression sslcrl sslcrldir sslkey sslkeylogfile sslmode
    sslnegotiation sslrootcert sslsni target_session_attrs tcp_user_timeout user
""".split()  # noqa: SIM905 (a list would take forty lines)
_SECRET = ["oauth_client_secret", "scram_client_key", "scram_server_key", "sslpassword"]
_PASSWORD = ["password", "passwd", "pwd", "pass"]
# An option runs to the next known one, since people type & into a password unescaped.
_OPTION = re.compile(rf"[?&]({'|'.join(_HARMLESS + _SECRET + _PASSWORD)})=", re.IGNORECASE)


class Address(Section):
    """`options` may be shown. `password` and `secrets` never are."""

    engine: Literal["postgresql", "mysql", "sqlite"]
    file: ConfigPath | None = None
    user: str = ""
    password: SecretStr | None = None
    host: str = ""
    port: int | None = Field(None, le=65535)
    name: str = ""
    options: dict[str, str] = {}
    secrets: dict[str, SecretStr] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_url(cls, url: Any) -> Any:
        if not isinstance(url, str):
            return url
        if url.startswith("sqlite:///"):
            if re.search(r"\?\w+=", url):
                raise ValueError("a SQLite URL takes no options")
            return {"engine": "sqlite", "file": url.removeprefix("sqlite:///")}
        server, *parts = _OPTION.split(url)
        given = {name.lower(): value for name, value in zip(parts[::2], parts[1::2], strict=True)}
        options = {name: value.rstrip("&") for name, value in given.items() if name in _HARMLESS}
        match = _SERVER_URL.fullmatch(server)
        if not match or match["scheme"].lower() not in _ENGINES or any("&" in value for value in options.values()):
            raise ValueError(
                "write postgresql://user@host/name, mysql://user@host/name or sqlite:///file.db, "
                "with only libpq's options after a ? or, for MySQL, ssl_ca"
            )
        password = match["password"] or next((given[name] for name in _PASSWORD if name in given), "")
        return {
            "engine": _ENGINES[match["scheme"].lower()],
            "password": unquote(password) or None,
            "port": match["port"],
            "options": {name: unquote_plus(value) for name, value in options.items()},
            "secrets": {name: unquote(value) for name, value in given.items() if name in _SECRET},
            **{part: unquote(match[part] or "") for part in ("user", "host", "name")},
        }

    def all_options(self) -> dict[str, str]:
        return self.options | {name: secret.get_secret_value() for name, secret in self.secrets.items()}

    def with_options(self, options: dict[str, str]) -> str:
        """A server's URL, with these options in place of its own."""
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        port = f":{self.port}" if self.port else ""
        query = f"?{urlencode(options, quote_via=quote)}" if options else ""
        return f"{self.engine}://{user}{quote(self.host, safe='[]:')}{port}/{quote(self.name)}{query}"

    def __str__(self) -> str:
        return f"sqlite:///{self.file}" if self.engine == "sqlite" else self.with_options(self.options)
