"""One module for each subcommand. They import the engine lazily, so that every subcommand starts quickly."""
