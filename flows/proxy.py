"""Keeping a proxy out of the calls to Prefect's server on this computer, which it cannot reach."""

import os
from urllib.request import getproxies

LOOPBACK = ["127.0.0.1", "localhost"]


def bypass_for_loopback() -> None:
    """Once any of these variables is set, Python ignores the system's settings, so those become variables too."""
    direct = [os.environ.pop(name, "") for name in ("no_proxy", "NO_PROXY")]
    hosts = next(filter(None, direct), "").split(",")
    os.environ.update({f"{scheme}_proxy": url for scheme, url in getproxies().items()})
    os.environ["no_proxy"] = "*" if "*" in hosts else ",".join(dict.fromkeys(filter(None, hosts + LOOPBACK)))
