"""Maps: what their rows mean, checking them, writing them, and generating them."""
