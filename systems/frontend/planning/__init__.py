"""Orders that take more than one command: walking and firing, and marches."""
