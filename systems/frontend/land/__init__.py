"""The ground in its landscape: which scenery lies where, and its pictures."""
