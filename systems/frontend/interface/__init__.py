"""From a tree of nodes to widget entities."""
