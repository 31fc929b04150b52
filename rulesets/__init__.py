"""The bundled rulesets and ready scenes."""
