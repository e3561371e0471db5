"""What a client is made of, and what it keeps between visits."""
