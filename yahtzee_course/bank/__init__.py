"""The book's own drills and problem sets. They hold their answers, so students never get them."""

from pathlib import Path

BANK = Path(__file__).resolve().parent
DRILLS, SETS = BANK / "drills", BANK / "sets"
