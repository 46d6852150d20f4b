"""The databases that JRA-VAN importers fill. A new importer is a file in `sql/importers`."""
