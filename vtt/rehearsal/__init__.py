"""Running a rehearsal beside the tables, and charting it. See docs/rehearsal.md."""
