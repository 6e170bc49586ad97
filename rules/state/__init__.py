"""What a campaign stores: data only, with no procedures."""
