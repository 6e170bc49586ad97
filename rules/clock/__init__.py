"""Game time passing outside rounds."""
