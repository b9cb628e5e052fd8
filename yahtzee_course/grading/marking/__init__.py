"""Run a student's notebook in a kernel that holds no key, and judge what it made."""
