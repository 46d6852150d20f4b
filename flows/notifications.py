"""Sending a message through the notification blocks under `notify`."""

import sys

import prefect.blocks.notifications  # noqa: F401 (registers the block types)
from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.core import Block

from calib.config.settings import Config


def notify(config: Config, subject: str, body: str) -> None:
    """A block that fails is reported, and changes nothing about the run."""
    title = f"calib, {config.database.name}: {subject}"
    for name in config.notify:
        try:
            block = Block.load(name)
            if not isinstance(block, NotificationBlock):
                raise TypeError
            with block.raise_on_failure():
                block.notify(body, subject=title)  # type: ignore[unused-coroutine]  # It blocks outside an event loop.
        except Exception as error:  # Its text is left out, as it can quote a secret address.
            print(f"Could not notify through the block {name} ({type(error).__name__}).", file=sys.stderr)
