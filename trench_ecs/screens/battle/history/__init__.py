"""What has happened in a battle: each viewer's record, the last turn on the board, and how it ended."""
