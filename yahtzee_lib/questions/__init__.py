"""What an answer is, and how two answers are compared. It holds no HTML and no grader."""
