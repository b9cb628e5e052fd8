"""Reporting: each file's status, the instructor's own marks, and all that is written out."""
