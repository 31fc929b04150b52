"""The Foundry module and the browser table, as files to serve or install."""
