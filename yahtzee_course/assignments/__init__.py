"""A problem set's folder, and the notebooks that are made from it."""
