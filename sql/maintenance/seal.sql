-- A user's query sees the database and no other file.
set enable_external_access = false
