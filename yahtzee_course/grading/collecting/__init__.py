"""Collecting work: what was handed in, who is in the class, and whose each file is."""
