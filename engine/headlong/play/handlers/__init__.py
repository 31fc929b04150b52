"""The handler of each command, and the permission checks that precede it."""
