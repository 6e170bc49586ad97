"""Rows to rules state and back, the campaign cache, the stored log and upgrades. All SQL is here."""
