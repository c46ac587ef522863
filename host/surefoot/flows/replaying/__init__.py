"""Replays flows in a browser. `batch.replay_all` is the way in."""
