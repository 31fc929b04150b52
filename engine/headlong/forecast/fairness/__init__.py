"""Searches for the smallest changes that bring the prey's chance to a target.

`parameters` lists what may change, `search` tries values of them, and `edits` writes a change as a command or into a
scene.
"""
