"""The built-in sets, each a folder such as ``yahtzee-course new`` writes. These hold the keys."""
