"""Map uploads and map pictures."""

from django.urls import URLPattern

seat_patterns: list[URLPattern] = []
