"""Tables in Markdown, which also reads well in a terminal."""


def markdown_table(rows: list[dict[str, str]]) -> str:
    if not rows:
        return ""
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    header, rule = {name: name for name in widths}, {name: "-" * width for name, width in widths.items()}
    return "\n".join(
        "| " + " | ".join(row[name].ljust(width) for name, width in widths.items()) + " |"
        for row in (header, rule, *rows)
    )
