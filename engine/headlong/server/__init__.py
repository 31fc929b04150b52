"""The I/O around the session package: websockets, static files, credentials, job processes and the file watcher."""
