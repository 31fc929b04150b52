"""The types of requests, messages and views."""
