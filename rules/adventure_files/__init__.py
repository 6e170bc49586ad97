"""Adventures that come from outside the campaign, or leave it: a module that was read, and our own exports."""
