"""The directories that hold the user's chases and rulesets."""

from pathlib import Path

from platformdirs import user_data_path


def get_data_directory(override: Path | None) -> Path:
    """Return `override`, the value of `--data`, or the platform's default."""
    return override.expanduser() if override else user_data_path("Headlong", appauthor=False)


def get_rulesets_directory(data_override: Path | None) -> Path:
    return get_data_directory(data_override) / "rulesets"
