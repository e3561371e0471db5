"""A small synthesiser, which builds the sound files from their text sources."""
