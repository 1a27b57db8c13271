"""Sound, all of it synthesised."""

from whirly.view.sound.speaker import close, is_muted, play, set_muted

__all__ = ["close", "is_muted", "play", "set_muted"]
