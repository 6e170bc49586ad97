"""Exports and imports."""

from django.urls import URLPattern

seat_patterns: list[URLPattern] = []
urlpatterns: list[URLPattern] = []
