"""From a download of submissions to marks, feedback and import files."""
