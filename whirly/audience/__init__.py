"""Who joins a show, a draw or a game, and from where: phones, a chat or a file."""
