select item, mark from source_marks where source = $source
