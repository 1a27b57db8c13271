"""The screens that both board games share. Each game supplies a table and its set-up options."""
