"""Rehearsals of saved encounters."""

from django.urls import URLPattern

seat_patterns: list[URLPattern] = []
