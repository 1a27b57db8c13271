"""The audience on the big screen: how to join, who is in, and the show."""
