"""From the notebooks in chapters/ to pages and readers' notebooks. docs/writing.md has their form.

``source`` reads one, and ``book`` puts them in order and writes out their citations. ``checks`` and
``names`` find mistakes, and ``running`` runs a notebook once, with the ``numbers`` in its prose.
From the results, ``page`` makes what Sphinx reads, and ``plain`` what a reader opens.
"""
