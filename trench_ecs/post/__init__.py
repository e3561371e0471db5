"""Play by post: turns that travel as a file or a line of text."""
