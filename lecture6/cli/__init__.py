"""The `lecture6` command: its arguments, and what it prints."""
