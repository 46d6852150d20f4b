"""The SQLSTATE of a refused PostgreSQL login. libpq gives only its words, in any language, so pg8000 tries it again."""

import getpass
import os

from calib.config.address import Address

ADMITTED, UNREACHABLE = "00000", "08006"


def login_state(address: Address, password: str, seconds: float) -> str:
    from pg8000 import native  # type: ignore[import-untyped]

    parts = {"host": address.host.strip("[]"), "port": str(address.port or ""), "user": address.user}

    def setting(name: str) -> str:
        return address.options.get(name) or parts.get(name) or os.getenv(f"PG{name.replace('_', '').upper()}", "")

    host, port, mode = setting("hostaddr") or setting("host"), setting("port") or "5432", setting("sslmode")
    if not host or host.startswith("/") or not port.isdecimal() or setting("service"):
        return UNREACHABLE  # Only libpq knows the way there. Trying again does no harm.
    # This login verifies no server, so it gets the password only where libpq would verify none either.
    demands = any(map(setting, ["sslrootcert", "require_auth", "channel_binding", "requiressl", "gssencmode"]))
    is_trusting = mode in ("", "disable", "allow", "prefer") and not demands
    try:
        native.Connection(
            setting("user") or getpass.getuser(),
            host=host,
            port=int(port),
            database=address.options.get("dbname", address.name),
            password=(password or setting("password")) if is_trusting else "",
            ssl_context=False if mode == "disable" else None,
            timeout=seconds,
        ).close()
    except native.DatabaseError as error:
        return str(error.args[0]["C"])
    except (native.Error, OSError):
        return UNREACHABLE
    return ADMITTED
