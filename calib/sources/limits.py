"""The most that an import accepts. Each limit is far above real use, so passing one means a wrong file or column."""

RUNNERS_IN_RACE = 60
HORSE_NO = 99
MODELS = 500
ROWS = 50_000_000
COLUMNS = 5_000
LINE_CHARACTERS = 1_000_000
FILE_BYTES = 4 * 2**30
UNPACKED_WORKBOOK_BYTES = 2**30
