-- One row per item that has been read from $source.
-- Reads: source_marks.
select item, mark from source_marks where source = $source
