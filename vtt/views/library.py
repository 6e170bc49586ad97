"""Pictures for the library."""

from django.urls import URLPattern

seat_patterns: list[URLPattern] = []
