"""Reads `.chase` files and parses them into blocks of lines. Explains syntax errors and proposes fixes."""
