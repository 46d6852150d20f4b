-- Replace the marks of $source.
delete from source_marks where source = $source;

insert into source_marks select $source, unnest($items), unnest($marks);
