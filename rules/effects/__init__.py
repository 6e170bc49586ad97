"""One model for what spells, powers, magic items and conditions do. docs/architecture.md describes it."""
