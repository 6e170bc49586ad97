"""Who holds a seat, host invitations and forms."""
