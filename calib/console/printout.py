"""What a command has to say, as text for the terminal or as Markdown for Prefect."""

import re
from dataclasses import dataclass

from calib.console.tables import Table, printable, window_width

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]")


@dataclass(frozen=True)
class Listing:
    title: str
    items: list[str]


Block = str | Listing | Table


class Printout:
    """Blocks with a blank line between them. Empty ones are left out."""

    def __init__(self, *blocks: Block) -> None:
        self.blocks = [block for block in blocks if _has_content(block)]

    def __str__(self) -> str:
        return self.text(window_width())

    def text(self, window: int | None = None) -> str:
        return "\n\n".join("\n".join(_plain(block, window)) for block in self.blocks)

    def markdown(self) -> str:
        return "\n\n".join(map(_markdown, self.blocks))


def _has_content(block: Block) -> bool:
    return bool(block.items if isinstance(block, Listing) else block.rows if isinstance(block, Table) else block)


def _plain(block: Block, window: int | None) -> list[str]:
    if isinstance(block, Table):
        return block.lines(window)
    lines = block.split("\n") if isinstance(block, str) else [block.title, *(f"- {item}" for item in block.items)]
    return [printable(line) for line in lines]


def _markdown(block: Block) -> str:
    if isinstance(block, Table):
        rows = block.header, ["---"] * len(block.header), *block.rows
        return "\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows)
    if isinstance(block, Listing):
        return "\n".join([f"{_escaped(block.title)}\n", *(f"- {_escaped(item)}" for item in block.items)])
    return "  \n".join(map(_escaped, block.split("\n")))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
