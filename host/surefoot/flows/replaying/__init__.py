"""Replays flows on Selenium. `batch.replay_all` is the way in."""
