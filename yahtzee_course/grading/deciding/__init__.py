"""What people decided: take it from their sheets, keep it, and apply it to the work."""
