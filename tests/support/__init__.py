"""Drivers, clients and scenes that tests in several directories share."""
