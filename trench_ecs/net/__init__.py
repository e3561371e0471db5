"""Playing over a network: the protocol, the server with its rooms, and the client."""
