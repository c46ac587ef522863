"""`pytest --surefoot`. This file loads into every pytest run, so it imports nothing."""
