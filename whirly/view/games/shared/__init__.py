"""The screens and pieces that both board games share."""
