"""Headlong runs chases under rules read from .chase files."""

lazy from headlong.api import load_scene, odds

__all__ = ["load_scene", "odds"]
