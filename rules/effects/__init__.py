"""One model for what spells, powers, magic items and conditions do. docs/game-code.md describes it."""
