"""What both board games share."""
