"""From a chapter's source to a notebook. docs/writing.md describes the source.

``source`` cuts it into cells, ``names`` checks that the exercises stand alone, and ``notebook``
writes out what the author left implicit. None of them needs Sphinx.
"""
