"""Is this track fair? A batch of races, and verdicts on its slots and teams."""
