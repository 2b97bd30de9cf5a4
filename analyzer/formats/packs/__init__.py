"""Rules packs as files: those that an owner edits, and those that travel inside an export."""
