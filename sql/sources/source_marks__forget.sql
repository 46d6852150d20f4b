-- A source whose settings change and then change back must be read again.
delete from source_marks where not contains($sources, source)
