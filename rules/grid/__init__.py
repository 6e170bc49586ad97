"""Square and hex geometry: cells, walls, sight and routes."""
