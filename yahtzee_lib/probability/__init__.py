"""Chains and estimates. Nothing here knows of dice or dominoes."""
