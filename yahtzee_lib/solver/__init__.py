"""The whole game, in floating point.

``links`` and ``tables`` turn the dice and the rules into arrays. ``reference`` works backwards
through them with NumPy, and ``compiled`` does the same with Numba. ``solution`` answers questions
about the result, and ``forward`` follows perfect play from the start.
"""
