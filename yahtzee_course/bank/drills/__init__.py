"""The book's drills, in a file for each chapter. ``export/topics.py`` reads them."""
