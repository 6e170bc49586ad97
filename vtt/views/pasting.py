"""The box to paste or drop into."""

from django.urls import URLPattern

seat_patterns: list[URLPattern] = []
