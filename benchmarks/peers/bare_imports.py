"""Imports the libraries that `headlong check` does, and defines one pydantic model."""

import lark  # noqa: F401
import platformdirs  # noqa: F401
import typer  # noqa: F401
from pydantic import BaseModel


class Model(BaseModel):
    name: str
