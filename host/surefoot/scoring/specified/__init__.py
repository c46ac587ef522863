"""The two scores that the specifications define."""
