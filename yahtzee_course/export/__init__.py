"""From drills to quizzes: choosing them, filling in their numbers, and writing each format."""
