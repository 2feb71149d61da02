"""Finds what compiles, but cannot be what a pack's author meant.

`files` refuses what would be misread, and fills in what goes without saying. An `idle` part only never does anything,
and `rules test` names it.
"""
