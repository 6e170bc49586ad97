"""The Django project and its one app. Private: programs use the command line and the JSON API."""
