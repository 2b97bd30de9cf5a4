"""Pictures for chat apps. `posters` says what each shows, and `drawing` makes the PNG."""
