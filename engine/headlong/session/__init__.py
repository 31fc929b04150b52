"""The protocol's behaviour, without I/O of its own: requests are dispatched to handlers that act on chase sessions."""
