"""Moving a backup's rows into the other kind of database."""
