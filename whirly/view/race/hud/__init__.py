"""What lies over and beside the picture: standings, name tags, banners and buttons."""
