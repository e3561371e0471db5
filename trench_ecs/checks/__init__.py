"""What is wrong with loaded content: errors that no single value shows, and warnings."""
