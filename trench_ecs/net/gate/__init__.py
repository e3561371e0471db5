"""What a server shares out among its clients: connections, messages and workers."""
