"""The whole game in floating point (chapters 9 and 10).

``arrays`` turns the rules into numbers, ``kernel`` works backwards through them, ``game``
answers questions about the result, and ``forward`` follows perfect play from the start.
Only ``kernel`` and ``forward`` import Numba, and they are loaded on first use.
"""
